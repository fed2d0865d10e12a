package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import java.util.Optional;

/**
 * A column of a statement's result, to be read by its position.
 *
 * @param name its alias or its column's name, in lower case; none for a bare expression
 * @param type none if it cannot be inferred: then the method's word is taken
 * @param nullable false only if it is proved never to be null
 * @param origin the table column that it shows unchanged, if any
 * @param span its place in the SQL
 */
public record ResultColumn(
    Optional<String> name,
    Optional<SqlType> type,
    boolean nullable,
    Optional<Origin> origin,
    Span span) {

  /**
   * A column of one use of a table.
   *
   * @param use what the query's own FROM calls the table, or the derived table around it
   */
  public record Origin(String use, Table table, Column column) {}
}
