package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Select;
import java.util.List;
import java.util.stream.Stream;

/** What tells the groups of a select apart. */
final class GroupKeys {
  private GroupKeys() {}

  /** The terms of its GROUP BY. */
  static List<Term> declared(Subject subject, Select select) {
    for (Expr key : select.groupBy()) {
      for (Expr.ColumnRef name : key.parts(Expr.ColumnRef.class)) {
        if (subject.sql().isContested(name)) {
          throw subject.errors().contestedName(name);
        }
      }
    }
    return select.groupBy().stream()
        .flatMap(key -> key instanceof Expr.Row row ? row.values().stream() : Stream.of(key))
        .map(subject::term)
        .toList();
  }

  /**
   * Whether a column has one value in each group since its table's primary key is grouped by.
   * PostgreSQL knows that of a table, and not of gathered rows.
   */
  static boolean determine(List<Term> keys, Attribute column) {
    Source source = column.source();
    List<Attribute> grouped = keys.stream().flatMap(key -> key.attribute().stream()).toList();
    return source
        .table()
        .filter(t -> grouped.containsAll(source.attributes(t.primaryKey())))
        .isPresent();
  }
}
