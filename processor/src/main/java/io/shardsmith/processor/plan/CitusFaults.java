package io.shardsmith.processor.plan;

import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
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
    return sql.statement() instanceof Query query && sortsBySubquery(sql, query)
        ? Optional.of("a sorted result that has an uncorrelated subquery as a column")
        : Optional.empty();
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
