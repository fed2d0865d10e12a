package io.shardsmith.processor.check.change;

import static java.util.stream.Collectors.toSet;

import io.shardsmith.processor.check.proof.Proof;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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
      new ReplicatedWrite(write, table, sql, proof).check(schema, errors);
      return;
    }
    for (Expr.ColumnRef column : assigned(write)) {
      if (isAmong(column, table.shardKey())) {
        throw errors.keyUpdate(column, table);
      }
    }
    table.routedId().ifPresent(id -> checkRoutedId(write, id, errors));
    new FoldedWrites(write, table, sql, errors).check();
    if (changesTerms(write, table)) {
      requireTraceable(write, table, errors);
    }
  }

  /**
   * Whether a write can add a term to one of the table's global indexes or take one away, or change
   * what one covers.
   */
  public static boolean changesTerms(Statement.Write write, Table table) {
    boolean wholeRows = !(write instanceof Statement.Change change) || change.isDelete();
    return table.globalIndexes().stream()
        .map(index -> index.isEventual() ? EntryTables.of(table, index).columns() : index.term())
        .map(columns -> columns.stream().map(table::unfolded).toList())
        .anyMatch(term ->
            wholeRows || assigned(write).stream().anyMatch(column -> isAmong(column, term)));
  }

  /** The columns to log, if it is a write to a replicated table that must be logged as its rows. */
  public static Optional<List<Column>> loggedColumns(
      Statement.Write write, ResolvedSql sql, Proof proof) {
    return sql.source(write.target())
        .table()
        .filter(table -> !table.isSharded())
        .flatMap(table -> new ReplicatedWrite(write, table, sql, proof).loggedColumns());
  }

  /** The runtime follows the rows by their primary key, and claims their terms afterwards. */
  private static void requireTraceable(Statement.Write write, Table table, WriteErrors errors) {
    Set<String> primaryKey = table.primaryKey().stream().map(Column::name).collect(toSet());
    if (write instanceof Statement.Insert insert
        && insert
            .conflict()
            .filter(conflict -> !names(conflict.columns()).equals(primaryKey))
            .isPresent()) {
      throw errors.conflictOnTerm(insert.target().span(), table);
    }
    for (Expr.ColumnRef column : assigned(write)) {
      if (isAmong(column, table.primaryKey())) {
        throw errors.idUpdateBesideTerm(column);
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

  private static Set<String> names(List<Identifier> columns) {
    return columns.stream().map(Identifier::name).collect(toSet());
  }

  static List<Expr.ColumnRef> assigned(Statement.Write write) {
    return write.assignments().stream().flatMap(set -> set.columns().stream()).toList();
  }

  static boolean isAmong(Expr.ColumnRef column, List<Column> columns) {
    return columns.stream().anyMatch(other -> other.name().equals(column.name().name()));
  }
}
