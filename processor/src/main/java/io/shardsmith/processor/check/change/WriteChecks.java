package io.shardsmith.processor.check.change;

import io.shardsmith.processor.check.proof.Proof;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Statement;
import java.util.List;

/** The rules on what a write may change, wherever it runs. */
public final class WriteChecks {
  private WriteChecks() {}

  /**
   * Checks a write.
   *
   * @throws io.shardsmith.processor.sql.Refusal at the first rule that it breaks
   */
  public static void check(Statement.Write write, ResolvedSql sql, Schema schema, Proof proof) {
    var errors = new WriteErrors(sql.sql());
    Table table = sql.source(write.target()).table().orElseThrow();
    if (!table.isSharded()) {
      new ReplicatedWrite(write, table, sql, errors).check(schema, proof);
      return;
    }
    for (Expr.ColumnRef column : assigned(write)) {
      if (isAmong(column, table.shardKey())) {
        throw errors.keyUpdate(column, table);
      }
    }
    table.routedId().ifPresent(id -> checkRoutedId(write, id, errors));
    for (GlobalIndex index : table.globalIndexes()) {
      if (write instanceof Statement.Insert) {
        throw errors.indexedInsert(write.target().span(), table);
      }
      for (Expr.ColumnRef column : assigned(write)) {
        if (isAmong(column, index.term())) {
          throw errors.termUpdate(column);
        }
      }
    }
  }

  /** Only entity writes check that a routed id belongs to its row's key. */
  private static void checkRoutedId(Statement.Write write, Column id, WriteErrors errors) {
    if (write instanceof Statement.Insert) {
      throw errors.routedIdWrite(write.target().span(), id);
    }
    for (Expr.ColumnRef column : assigned(write)) {
      if (isAmong(column, List.of(id))) {
        throw errors.routedIdWrite(column.span(), id);
      }
    }
  }

  static List<Expr.ColumnRef> assigned(Statement.Write write) {
    return write.assignments().stream().flatMap(set -> set.columns().stream()).toList();
  }

  static boolean isAmong(Expr.ColumnRef column, List<Column> columns) {
    return columns.stream().anyMatch(other -> other.name().equals(column.name().name()));
  }
}
