package io.shardsmith.runtime.jdbc;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.regex.Pattern;

/**
 * The guarded indexes that a client keeps. An index that was added to a live table has a guard: the
 * database refuses a new term unless the session has declared the index's signature. That stops a
 * writer from before the index, however long it was paused.
 */
public record KeptIndexes(String signatures, Pattern tables) {
  /** Starts the name of the constraint that a refused writer has broken. */
  public static final String GUARD_PREFIX = "shardsmith_guard_";

  public static KeptIndexes of(Collection<String> signatures, Collection<String> tables) {
    return new KeptIndexes(
        String.join(",", signatures),
        Pattern.compile(
            tables.stream().map(Pattern::quote).collect(joining("|", "\\b(?:", ")\\b")),
            Pattern.CASE_INSENSITIVE));
  }

  /** A statement that names no guarded table is spared the declaration's round trip. */
  boolean concern(BoundSql write) {
    return tables.matcher(write.text()).find();
  }
}
