package io.shardsmith.processor.plan.method;

import io.shardsmith.processor.plan.result.Mapping;

/** What a method returns. */
public sealed interface Reply {

  /** Nothing, or how many rows a write changed. */
  enum Count implements Reply {
    VOID,
    INT,
    LONG,
    /** Whether it changed any. */
    BOOLEAN
  }

  /** The entity or the list that was written, as it is now stored. */
  record Written() implements Reply {}

  /** Nothing, although the statement has a result. */
  record Discarded() implements Reply {}

  /**
   * The statement's rows.
   *
   * @param partial whether the container is inside a {@code Partial}
   */
  record Rows(Container container, Mapping mapping, boolean partial) implements Reply {}
}
