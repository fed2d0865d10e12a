package io.shardsmith.processor.plan;

import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Typing;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The statements that Citus 13 accepts on several shards, and can answer wrongly. */
final class CitusFaults {
  private CitusFaults() {}

  static Optional<String> find(ResolvedSql sql, Route route) {
    if (route instanceof Route.Key || route instanceof Route.Any) {
      return Optional.empty();
    }
    // Its workers group by the other aggregate's argument, and then add a value once for each
    // group.
    if (sql.statement().descendants(Select.class).stream().anyMatch(CitusFaults::mixesDistinct)) {
      return Optional.of("a sum or avg of distinct values beside another aggregate of them");
    }
    // It takes equal keys to be on one shard, which the nulls of an outer join are not.
    if (comparedAcrossRows(sql).anyMatch(CitusFaults::isOuterJoinedKey)) {
      return Optional.of("rows that are grouped by the shard key of an outer join's optional side");
    }
    return sql.statement() instanceof Query query && sortsBySubquery(sql, query)
        ? Optional.of("a sorted result that has an uncorrelated subquery as a column")
        : Optional.empty();
  }

  /** What groupings, DISTINCT, windows and set operations may tell rows apart by. */
  private static Stream<Typing> comparedAcrossRows(ResolvedSql sql) {
    Statement statement = sql.statement();
    boolean combines =
        statement.descendants(Query.class).stream().anyMatch(query -> query.select().isEmpty());
    var compared = new ArrayList<Expr>();
    var outputs = new ArrayList<Output>();
    for (Select select : statement.descendants(Select.class)) {
      compared.addAll(select.groupBy());
      compared.addAll(select.distinctOn());
      select.windows().forEach(named -> compared.addAll(named.window().partition()));
      if (combines
          || select.distinct()
          || !select.distinctOn().isEmpty()
          || sql.isGrouped(select)) {
        outputs.addAll(sql.outputs(select));
      }
    }
    for (Expr.Call call : statement.descendants(Expr.Call.class)) {
      call.window().ifPresent(window -> compared.addAll(window.partition()));
    }
    return Stream.concat(
        compared.stream()
            .flatMap(expr -> expr.descendants(Expr.ColumnRef.class).stream())
            .map(sql::typing),
        outputs.stream().filter(output -> output.attribute().isPresent()).map(Output::typing));
  }

  private static boolean isOuterJoinedKey(Typing typing) {
    return typing.nullable()
        && typing.origin().filter(it -> it.table().shardKey().contains(it.column())).isPresent();
  }

  private static boolean mixesDistinct(Select select) {
    List<Expr.Call> calls =
        select.descendants(Expr.Call.class).stream().filter(Expr.Call::distinct).toList();
    return calls.size() > 1
        && calls.stream().anyMatch(call -> Set.of("sum", "avg").contains(call.name()));
  }

  private static boolean sortsBySubquery(ResolvedSql sql, Query query) {
    List<Expr> order =
        query.unwrapped().stream()
            .flatMap(layer -> layer.tail().orderBy().stream())
            .map(OrderItem::expr)
            .toList();
    return !order.isEmpty()
        && Stream.concat(order.stream(), sql.outputs(query).stream().map(Output::expr))
            .flatMap(expr -> expr.descendants(Expr.Subquery.class).stream())
            .anyMatch(subquery -> !sql.isCorrelated(subquery.query()));
  }
}
