package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Query;
import java.util.List;
import java.util.Optional;

/** Refuses values that are compared with, or stored in, something of another kind. */
record TypeChecks(ResolvedSql sql, NameErrors errors) {

  /** One value of an expression, which has several if it is a row. */
  record Part(Expr expr, Typing typing) {}

  void check(Expr expr) {
    switch (expr) {
      case Expr.Comparison c when !isQuantified(c.right()) ->
          compare(c.left(), parts(c.right()), c.right().span());
      case Expr.InList in -> in.members().forEach(m -> compare(in.operand(), parts(m), m.span()));
      case Expr.InQuery in -> compare(in.operand(), parts(in.query(), in), in.query().span());
      case Expr.Operation between when between.operator().contains("between") -> {
        Expr operand = between.operands().getFirst();
        between.operands().stream()
            .skip(1)
            .forEach(end -> compare(operand, parts(end), end.span()));
      }
      default -> {}
    }
  }

  void requireNumber(Expr count, Typing typing) {
    requireCompatible(
        count.span(), judged(new Part(count, typing)), Typing.of(SqlType.BIGINT, false));
  }

  void requireStorable(Expr value, Attribute column) {
    Typing.Origin destination = column.typing().origin().orElseThrow();
    if (value instanceof Expr.Literal literal
        && literal.kind() == Expr.Literal.Kind.NULL
        && !destination.column().nullable()) {
      throw errors.nullInNotNull(value.span(), column.name());
    }
    requireCompatible(value.span(), judged(new Part(value, sql.typing(value))), column.typing());
    sql.counterparts.put(value, column.typing());
    sql.destinations.put(value, destination);
  }

  void requireCompatible(Span place, Typing actual, Typing expected) {
    Optional<SqlType> a = actual.type().filter(_ -> !actual.isVendorTyped());
    Optional<SqlType> b = expected.type().filter(_ -> !expected.isVendorTyped());
    if (a.isPresent() && b.isPresent() && !Types.areCompatible(a.get(), b.get())) {
      throw errors.mismatch(place, a.get(), b.get());
    }
  }

  List<Part> parts(Expr expr) {
    return switch (expr) {
      case Expr.Row row -> row.values().stream().map(v -> new Part(v, sql.typing(v))).toList();
      case Expr.Subquery subquery -> parts(subquery.query(), subquery);
      case Expr.Param param
          when sql.parameters().get(param.path()) instanceof Parameter.Collection c ->
          c.types().stream().map(type -> new Part(param, Typing.of(type, true))).toList();
      default -> List.of(new Part(expr, sql.typing(expr)));
    };
  }

  private List<Part> parts(Query query, Expr holder) {
    return sql.outputs(query).stream().map(output -> new Part(holder, output.typing())).toList();
  }

  private void compare(Expr left, List<Part> others, Span place) {
    List<Part> parts = parts(left);
    if (parts.size() != others.size()) {
      throw errors.wrongCount(place, others.size(), parts.size());
    }
    for (int i = 0; i < parts.size(); i++) {
      // A parameter is the likelier culprit, on whichever side it is.
      boolean flipped = parts.get(i).expr() instanceof Expr.Param;
      Part culprit = flipped ? parts.get(i) : others.get(i);
      Part other = flipped ? others.get(i) : parts.get(i);
      requireCompatible(culprit.expr().span(), judged(culprit), judged(other));
      sql.counterparts.put(culprit.expr(), other.typing());
    }
  }

  /** A string takes the type that its place needs, and MariaDB's booleans are 0 and 1. */
  private static Typing judged(Part part) {
    boolean adapts =
        part.expr() instanceof Expr.Literal literal
            && (literal.kind() == Expr.Literal.Kind.STRING
                || List.of("0", "1").contains(literal.text()));
    return adapts ? Typing.UNKNOWN : part.typing();
  }

  private static boolean isQuantified(Expr expr) {
    return expr instanceof Expr.Operation operation
        && List.of("any", "all").contains(operation.operator());
  }
}
