package io.shardsmith.processor.check.change;

import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Assignment;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.Statement;
import java.util.List;

/** Java folds a case-insensitive term, so a write must give it a value that Java has. */
record FoldedWrites(Statement.Write write, Table table, ResolvedSql sql, WriteErrors errors) {

  void check() {
    for (Column folded : table.foldedColumns()) {
      Column column = table.unfolded(folded);
      if (write instanceof Statement.Insert insert) {
        checkRows(insert, column, folded);
      }
      write.assignments().forEach(set -> check(set, column, folded));
    }
  }

  private void checkRows(Statement.Insert insert, Column column, Column folded) {
    List<String> names = sql.insertedColumns(insert);
    int position = names.indexOf(column.name());
    if (names.contains(folded.name()) || (position < 0 && column.defaultValue().isPresent())) {
      throw errors.unfoldable(insert.target().span(), column);
    }
    for (var row : sql.insertedRows(insert)) {
      if (position >= 0 && !isParameterOrNull(row.values().get(position))) {
        throw errors.unfoldable(row.values().get(position).span(), column);
      }
    }
  }

  private void check(Assignment set, Column column, Column folded) {
    for (Expr.ColumnRef assigned : set.columns()) {
      boolean copied =
          set.value() instanceof Expr.ColumnRef(var qualifier, Identifier name, _)
              && write instanceof Statement.Insert
              && qualifier.filter(source -> source.name().equals("excluded")).isPresent()
              && name.name().equals(column.name());
      boolean plain =
          set.span().start() == assigned.span().start()
              && (copied || isParameterOrNull(set.value()));
      if (WriteChecks.isAmong(assigned, plain ? List.of(folded) : List.of(folded, column))) {
        throw errors.unfoldable(set.span(), column);
      }
    }
  }

  private static boolean isParameterOrNull(Expr value) {
    return value instanceof Expr.Param
        || (value instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NULL);
  }
}
