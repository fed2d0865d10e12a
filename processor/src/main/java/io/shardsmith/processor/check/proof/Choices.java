package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Window;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where SQL leaves the database a choice, so that two copies of the same rows can differ. */
public record Choices(ResolvedSql sql) {
  /** The aggregates and window functions whose result does not depend on the order of ties. */
  private static final Set<String> ORDERLESS =
      Set.of(
          "count",
          "sum",
          "avg",
          "min",
          "max",
          "bool_and",
          "bool_or",
          "every",
          "rank",
          "dense_rank");

  /** The first choice in a query or in what it holds. */
  public Optional<Span> in(Node root) {
    List<Span> tested =
        root.descendants(Expr.Exists.class).stream().map(e -> e.query().span()).toList();
    return root.descendants(Node.class).stream()
        .flatMap(node ->
            switch (node) {
              case Expr.Call call when Builtins.isRandom(call.name()) -> Stream.of(call.span());
              case Query query when !tested.contains(query.span()) -> ofOrder(query);
              case Select select -> ofCalls(select);
              default -> Stream.<Span>empty();
            })
        .findFirst();
  }

  private Stream<Span> ofOrder(Query query) {
    boolean picks =
        query.tail().cutsRows()
            || query.select().filter(select -> !select.distinctOn().isEmpty()).isPresent();
    List<Expr> keys = keys(query.tail().orderBy());
    boolean total =
        sql.outputs(query).stream()
                .allMatch(output -> keys.stream().anyMatch(key -> shows(key, output)))
            || query.select().filter(select -> tellsRowsApart(keys, select)).isPresent();
    return picks && !total ? Stream.of(query.span()) : Stream.empty();
  }

  private Stream<Span> ofCalls(Select select) {
    Block block = sql.block(select);
    Stream<Expr.Call> aggregates =
        block.aggregates().stream().filter(call -> !isOrderless(call) && call.order().isEmpty());
    Stream<Expr.Call> windowed =
        select.items().stream()
            .flatMap(item -> item.expr().parts(Expr.Call.class).stream())
            .filter(call ->
                call.window().filter(window -> dependsOnTies(call, window, select)).isPresent());
    return Stream.concat(aggregates, windowed).map(Expr::span);
  }

  /** A sum of floating-point numbers depends on the order in which they are added. */
  private boolean isOrderless(Expr.Call call) {
    boolean rounds =
        List.of("sum", "avg").contains(call.name())
            && sql.typing(call).type().equals(Optional.of(SqlType.DOUBLE));
    return ORDERLESS.contains(call.name()) && !rounds;
  }

  private boolean dependsOnTies(Expr.Call call, Window window, Select select) {
    boolean wholePartition = window.order().isEmpty() && window.name().isEmpty();
    return !(call.name().endsWith("rank")
        || (wholePartition && isOrderless(call))
        || tellsRowsApart(window.expressions(), select));
  }

  /** Whether the keys hold the grouping, or else the primary key of every table. */
  private boolean tellsRowsApart(List<Expr> keys, Select select) {
    List<Attribute> columns =
        keys.stream().flatMap(key -> sql.certainAttribute(key).stream()).toList();
    if (sql.isGrouped(select)) {
      return !select.groupingSets()
          && select.groupBy().stream()
              .allMatch(key -> sql.certainAttribute(key).filter(columns::contains).isPresent());
    }
    return sql.block(select).sources().stream()
        .allMatch(s ->
            s.table().filter(t -> columns.containsAll(s.attributes(t.primaryKey()))).isPresent());
  }

  private boolean shows(Expr key, Output output) {
    return sql.aliased(key)
            .filter(aliased ->
                aliased.expr().span().equals(output.expr().span())
                    && aliased.name().equals(output.name()))
            .isPresent()
        || (output.attribute().isPresent() && sql.certainAttribute(key).equals(output.attribute()));
  }

  private static List<Expr> keys(List<OrderItem> order) {
    return order.stream().map(OrderItem::expr).toList();
  }
}
