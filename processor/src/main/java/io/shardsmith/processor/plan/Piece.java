package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.model.query.Parameter;
import java.util.List;
import java.util.Optional;

/** A part of a statement as it is sent to one dialect. */
public sealed interface Piece {

  /** SQL for the JDBC driver, with a {@code ?} operator already doubled. */
  record Text(String sql) implements Piece {}

  /**
   * A {@code ?}.
   *
   * @param target the column that the value is stored in as it is, and so must fit
   * @param inferred whether the server must take the type from the context
   */
  record Bind(Parameter.Value parameter, Optional<Target> target, boolean inferred)
      implements Piece {}

  record Target(Table table, Column column) {}

  /** A {@code ?} for the token of a key of the table, in an insert. */
  record Token(Table table, List<KeyValue> key) implements Piece {
    public Token {
      key = List.copyOf(key);
    }
  }

  /** All of {@code [not] in (:collection)}. The operand is in the text before it. */
  record InList(Parameter.Collection collection, boolean negated, boolean inferred)
      implements Piece {}

  /** Where a merge splices what it made at run time, such as gathered rows; counted from 0. */
  record Gathered(int slot) implements Piece {}

  /** All of an {@code in (...)} of the primary keys that the runtime has locked for a write. */
  record LockedKeys() implements Piece {}

  /** The caller's sort fields as an argument that a merge reads, and no statement splices. */
  record SortFields() implements Piece {}

  /** Where the caller's condition goes. The text around it is {@code ... and (} and {@code )}. */
  record Condition() implements Piece {}

  /**
   * Where the caller's sort fields go, if there are any.
   *
   * @param before what to write first: {@code " order by "}, or nothing if the query has its own
   * @param after what to write last: a comma, if the query's own order follows
   */
  record Sort(String before, String after) implements Piece {}
}
