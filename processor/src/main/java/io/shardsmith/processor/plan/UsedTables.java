package io.shardsmith.processor.plan;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a statement needs of each table. */
record UsedTables(ResolvedSql sql) {
  private static final Set<String> INDEXED_TESTS = Set.of("between", "like", "is null");

  List<Plan.UsedTable> all() {
    List<Attribute> searched = searched();
    return sql.sources().stream()
        .flatMap(source -> source.table().stream())
        .distinct()
        .map(table ->
            new Plan.UsedTable(
                table, sql.usedColumns(table), aliases(table), names(searched, table)))
        .toList();
  }

  private List<String> aliases(Table table) {
    Optional<? extends Node> outermost =
        sql.statement() instanceof Query query ? query.select() : Optional.of(sql.statement());
    return outermost.stream()
        .flatMap(node -> sql.block(node).sources().stream())
        .filter(source -> source.table().equals(Optional.of(table)))
        .map(Source::name)
        .toList();
  }

  private static List<String> names(List<Attribute> columns, Table table) {
    return columns.stream()
        .filter(column -> column.source().table().equals(Optional.of(table)))
        .map(Attribute::name)
        .distinct()
        .toList();
  }

  private List<Attribute> searched() {
    return sql.statement().descendants(Node.class).stream()
        .flatMap(node ->
            switch (node) {
              case Select select -> select.where().stream().flatMap(UsedTables::tested);
              case Statement.Change change -> change.where().stream().flatMap(UsedTables::tested);
              case FromItem.Join join -> join.on().stream().flatMap(UsedTables::tested);
              case Query query -> query.tail().orderBy().stream().limit(1).map(item -> item.expr());
              default -> Stream.<Expr>empty();
            })
        .flatMap(column -> sql.certainAttribute(column).stream())
        .toList();
  }

  /** What a condition compares with constants. */
  private static Stream<Expr> tested(Expr condition) {
    if (condition instanceof Expr.And and) {
      return and.operands().stream().flatMap(UsedTables::tested);
    }
    boolean indexable =
        switch (condition) {
          case Expr.Comparison comparison -> !comparison.operator().equals("<>");
          case Expr.InList in -> !in.negated();
          case Expr.Operation test -> INDEXED_TESTS.contains(test.operator());
          default -> false;
        };
    return indexable && condition.descendants(Expr.ColumnRef.class).size() == 1
        ? condition.children().stream().map(Expr.class::cast)
        : Stream.empty();
  }
}
