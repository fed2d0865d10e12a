package io.shardsmith.processor.model.query;

/** What a method makes of its statement's result. */
public enum ResultShape {
  /** Nothing, or the number of rows that a write changed. */
  COUNT,
  /** A bare result or an {@code Optional}. */
  SINGLE,
  LIST,
  STREAM,
  PAGE
}
