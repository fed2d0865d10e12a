package io.shardsmith.admin.access;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes a file or a folder that appears whole or not at all, and replaces nothing. */
public final class NewFile {
  /** Fills a draft, which exists and which only its owner can read. */
  public interface Content<R> {
    R writeTo(Path draft) throws IOException;
  }

  private NewFile() {}

  /** Refuses a path that is taken, so that long work can fail before it starts. */
  public static void requireFree(Path target) {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new IllegalArgumentException(target + " exists already; remove it, or name another");
    }
    if (!Files.isDirectory(folderOf(target))) {
      throw new IllegalArgumentException("there is no folder " + folderOf(target));
    }
  }

  public static void text(Path target, String text) {
    file(target, draft -> Files.writeString(draft, text));
  }

  public static <R> R file(Path target, Content<R> content) {
    return write(target, folder -> Files.createTempFile(folder, "shardsmith-", ".part"), content);
  }

  public static <R> R folder(Path target, Content<R> content) {
    return write(target, folder -> Files.createTempDirectory(folder, "shardsmith-"), content);
  }

  private static <R> R write(Path target, Content<Path> start, Content<R> content) {
    requireFree(target);
    try {
      Path draft = start.writeTo(folderOf(target));
      try {
        R result = content.writeTo(draft);
        Files.move(draft, target);
        return result;
      } finally {
        discard(draft);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + target + ": " + reasonOf(e), e);
    }
  }

  private static void discard(Path draft) throws IOException {
    if (Files.exists(draft)) {
      try (Stream<Path> files = Files.walk(draft)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private static Path folderOf(Path target) {
    return Objects.requireNonNullElse(target.toAbsolutePath().getParent(), target);
  }

  private static String reasonOf(IOException error) {
    return switch (error) {
      case AccessDeniedException _ -> "permission denied";
      case FileSystemException failure when failure.getReason() != null -> failure.getReason();
      default -> String.valueOf(error.getMessage());
    };
  }
}
