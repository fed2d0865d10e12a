package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Query;
import java.util.Optional;

/**
 * A condition that is true only if a subquery has a row whose columns equal the links.
 *
 * @param scalar whether the subquery is a value, for which a second row is an error
 */
record SemiJoin(Query query, Links links, boolean scalar) {

  static Optional<SemiJoin> of(Expr condition, Terms terms) {
    return switch (condition) {
      case Expr.Exists exists -> Optional.of(new SemiJoin(exists.query(), Links.NONE, false));
      case Expr.InQuery in when !in.negated() -> of(in.operand(), in.query(), false, terms);
      case Expr.Comparison c
          when c.operator().equals("=") && c.right() instanceof Expr.Subquery s ->
          of(c.left(), s.query(), true, terms);
      case Expr.Comparison c when c.operator().equals("=") && c.left() instanceof Expr.Subquery s ->
          of(c.right(), s.query(), true, terms);
      default -> Optional.empty();
    };
  }

  private static Optional<SemiJoin> of(Expr operand, Query query, boolean scalar, Terms terms) {
    var links = new Links(terms.against(operand, terms.sql().outputs(query)));
    return Optional.of(new SemiJoin(query, links, scalar));
  }
}
