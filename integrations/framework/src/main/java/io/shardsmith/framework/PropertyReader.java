package io.shardsmith.framework;

import java.util.Collection;
import java.util.Optional;

/** A framework's configuration, with its own sources, spellings and conversions. */
public interface PropertyReader {
  /**
   * Reads a property by its whole name, such as {@code shardsmith.pool-size}. It throws if the
   * property is set and is not of that type.
   *
   * @param type {@code String}, {@code String[]}, {@code Integer}, {@code Boolean} or {@code
   *     Duration}
   */
  <T> Optional<T> get(String name, Class<T> type);

  /**
   * The whole names of the properties that are set, for finding misspelt ones. It leaves out
   * environment variables, since other programs set some that start with {@code SHARDSMITH_}.
   */
  Collection<String> names();
}
