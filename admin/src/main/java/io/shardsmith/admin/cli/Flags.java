package io.shardsmith.admin.cli;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what was typed for a flag. */
final class Flags {
  private Flags() {}

  /** Puts the flag's name before the reader's refusal. */
  static <T> T read(String flag, @Nullable String typed, Function<String, T> reader) {
    try {
      return reader.apply(String.valueOf(typed));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(flag + " " + e.getMessage());
    }
  }
}
