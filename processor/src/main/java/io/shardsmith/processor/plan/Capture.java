package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Column;
import java.util.List;

/** How the runtime learns which rows a write touches, to keep a global index or to log them. */
public sealed interface Capture {

  /** The columns that a replicated table logs of those rows. */
  List<Column> logged();

  /** An insert whose result ends with the columns of the primary key. */
  record ReturnedKeys(List<Column> logged) implements Capture {}

  /**
   * An update or a delete that has a {@link Piece.LockedKeys}.
   *
   * @param targets selects and locks the primary keys of the rows that the statement matches
   */
  record LockedKeys(Template targets, List<Column> logged) implements Capture {}
}
