package io.shardsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compares output with a reviewed copy under {@code src/test/resources}. */
public final class Golden {
  private static final Path RESOURCES = Path.of("src/test/resources");

  private Golden() {}

  public static String read(String name) {
    try {
      return Files.readString(RESOURCES.resolve(name)).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With {@code -Dgolden.update} the copy is replaced, for a person to read the diff. */
  public static void assertMatches(String name, String actual) throws IOException {
    if (Boolean.getBoolean("golden.update")) {
      Files.createDirectories(RESOURCES.resolve(name).getParent());
      Files.writeString(RESOURCES.resolve(name), actual);
    }
    assertThat(actual)
        .as("%s; to accept the new text, run with -Dgolden.update and read the diff", name)
        .isEqualTo(read(name));
  }
}
