package io.shardsmith.admin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a password from a file. No message repeats the path, in case it is the password itself. */
final class PasswordFile {
  private static final int MOST_BYTES = 64 << 10;

  private PasswordFile() {}

  /** The first line that is not blank, exactly as it is. */
  static String read(Path file) {
    String text = textOf(file).replaceFirst("^\uFEFF", "");
    if (text.contains("\uFFFD") || text.contains("\0")) {
      throw refusal("is not UTF-8 text; save it as UTF-8");
    }
    return text.lines()
        .filter(line -> !line.isBlank())
        .findFirst()
        .orElseThrow(() -> refusal("is empty"));
  }

  private static String textOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(MOST_BYTES + 1);
      if (content.length > MOST_BYTES) {
        throw refusal("is larger than 64 KB");
      }
      return new String(content, UTF_8);
    } catch (NoSuchFileException _) {
      throw refusal("does not exist");
    } catch (IOException _) {
      throw refusal(Files.isDirectory(file) ? "is a folder" : "cannot be read");
    }
  }

  private static IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException("the file that --password-file names " + cause);
  }
}
