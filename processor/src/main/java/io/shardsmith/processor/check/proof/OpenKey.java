package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Expr;
import java.util.List;
import java.util.Optional;

/** A block whose key nothing bounds, and the search for what to tell the user about it. */
record OpenKey(Bounds bounds, Source driver, Facts facts) {

  Finding explain(boolean mayScatter) {
    RoutingErrors errors = bounds.context().errors;
    Table table = bounds.table();
    Optional<Expr> branch = openBranch(facts, 0);
    if (branch.isPresent()) {
      return errors.openBranch(
          table, branch.get().span(), indexable(facts.copy().assume(branch.get())), mayScatter);
    }
    Optional<Span> onKey =
        facts.conditions().stream().filter(this::failsToFixKey).map(Expr::span).findFirst();
    return onKey
        .map(span -> errors.notAnEquality(table, span, indexable(facts), mayScatter))
        .orElseGet(
            () -> errors.noCondition(table, driver.item().span(), indexable(facts), mayScatter));
  }

  /** The first branch without a route, of an OR that names the key or has a branch with one. */
  private Optional<Expr> openBranch(Facts known, int oldConditions) {
    for (Expr condition : known.conditions().stream().skip(oldConditions).toList()) {
      if (condition instanceof Expr.Or or) {
        List<Expr> open =
            or.operands().stream()
                .filter(b -> bounds.given(known, f -> f.assume(b)).isEmpty())
                .toList();
        if (!open.isEmpty() && (open.size() < or.operands().size() || namesKey(or))) {
          Expr branch = open.getFirst();
          return openBranch(known.copy().assume(branch), known.conditions().size())
              .or(() -> Optional.of(branch));
        }
      }
    }
    return Optional.empty();
  }

  /** Names the key, and is neither a join on it nor the value of one of its parts. */
  private boolean failsToFixKey(Expr condition) {
    boolean equality =
        condition instanceof Expr.Comparison c
            && c.operator().equals("=")
            && !bounds.context().terms.equated(c.left(), c.right()).isEmpty();
    return namesKey(condition) && !equality;
  }

  private boolean namesKey(Expr condition) {
    return condition.parts(Expr.ColumnRef.class).stream()
        .flatMap(column -> bounds.context().sql.attribute(column).stream())
        .anyMatch(attribute -> attribute.source().key().contains(attribute));
  }

  /**
   * A column that is compared with a parameter, so that a global index on it would give a route.
   */
  private Optional<Attribute> indexable(Facts known) {
    return known.conditions().stream()
        .flatMap(condition -> comparedWithParameter(condition).stream())
        .flatMap(column -> bounds.context().sql.attribute(column).stream())
        .filter(
            column -> known.isAtHome(column.source()) && !column.source().key().contains(column))
        .findFirst();
  }

  private static Optional<Expr> comparedWithParameter(Expr condition) {
    return switch (condition) {
      case Expr.Comparison c when c.operator().equals("=") && c.right() instanceof Expr.Param ->
          Optional.of(c.left());
      case Expr.Comparison c when c.operator().equals("=") && c.left() instanceof Expr.Param ->
          Optional.of(c.right());
      case Expr.InList in when !in.negated() && in.members().getFirst() instanceof Expr.Param ->
          Optional.of(in.operand());
      default -> Optional.empty();
    };
  }
}
