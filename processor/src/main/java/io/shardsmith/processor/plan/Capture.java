package io.shardsmith.processor.plan;

/** How the runtime learns which rows a write touches, so that it can keep a global index. */
public sealed interface Capture {

  /** An insert whose result ends with the columns of the primary key. */
  record ReturnedKeys() implements Capture {}

  /**
   * An update or a delete that has a {@link Piece.LockedKeys}.
   *
   * @param targets selects and locks the primary keys of the rows that the statement matches
   */
  record LockedKeys(Template targets) implements Capture {}
}
