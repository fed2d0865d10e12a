package io.shardsmith.processor.check.proof;

import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the bounds that the facts about a row put on its range-placed key.
 *
 * @param table any table of the group
 */
record KeyRange(Context context, Table table, Facts facts) {
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

  Optional<Route> route() {
    if (table.ranged().isEmpty()) {
      return Optional.empty();
    }
    context.spend(facts.conditions().size());
    List<Route.Bound> bounds =
        facts.conditions().stream().flatMap(this::boundsIn).distinct().toList();
    return bounds.isEmpty() ? Optional.empty() : Optional.of(new Route.Range(table, bounds));
  }

  private Stream<Route.Bound> boundsIn(Expr condition) {
    return switch (condition) {
      case Expr.Comparison(String operator, Expr left, Expr right, _)
          when MIRRORED.containsKey(operator) ->
          Stream.concat(
              bound(left, operator, right),
              bound(right, requireNonNull(MIRRORED.get(operator)), left));
      case Expr.Operation(String operator, List<Expr> operands, _)
          when operator.equals("between") ->
          Stream.of(
                  new Expr.Comparison(">=", operands.get(0), operands.get(1), condition.span()),
                  new Expr.Comparison("<=", operands.get(0), operands.get(2), condition.span()))
              .flatMap(this::boundsIn);
      default -> Stream.empty();
    };
  }

  private Stream<Route.Bound> bound(Expr key, String operator, Expr limit) {
    List<Expr> keys = Terms.parts(key);
    List<Expr> limits = Terms.parts(limit);
    boolean isKey =
        context
            .terms
            .field(keys.getFirst())
            .filter(field -> facts.same(field, new Term.Home(0)))
            .isPresent();
    if (!isKey || keys.size() != limits.size()) {
      return Stream.empty();
    }
    // Rows that tie on their first values are ordered by the others.
    String ofFirst = keys.size() > 1 ? operator.charAt(0) + "=" : operator;
    return context.terms.value(limits.getFirst(), table.shardKey().getFirst().type()).stream()
        .map(value -> new Route.Bound(ofFirst, value));
  }
}
