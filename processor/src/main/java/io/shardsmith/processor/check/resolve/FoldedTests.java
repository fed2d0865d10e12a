package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import java.util.List;
import java.util.Optional;

/**
 * Reads {@code lower(email) = lower(:x)} as a test of the column that holds a case-insensitive term
 * folded. The databases' own {@code lower} depends on their locale, so Java folds both sides.
 */
record FoldedTests(ResolvedSql sql) {

  void bindAll() {
    sql.blocks.values().forEach(block -> block.where().ifPresent(this::bindIn));
    for (FromItem.Join join : sql.using.keySet()) {
      join.on().ifPresent(this::bindIn);
    }
  }

  private void bindIn(Expr condition) {
    for (Expr test : condition.parts(Expr.class)) {
      if (test instanceof Expr.Comparison c && List.of("=", "<>").contains(c.operator())) {
        bind(c.left(), List.of(c.right()));
        bind(c.right(), List.of(c.left()));
      } else if (test instanceof Expr.InList in) {
        bind(in.operand(), in.members());
      }
    }
  }

  private void bind(Expr operand, List<Expr> values) {
    Optional<Attribute> folded =
        lowered(operand).flatMap(sql::attribute).flatMap(FoldedTests::twin);
    if (folded.isEmpty() || !values.stream().allMatch(this::isKnownText)) {
      return;
    }
    sql.attributes.put(operand, folded.get());
    sql.attributes.put(lowered(operand).orElseThrow(), folded.get());
    sql.used.add(folded.get());
    values.forEach(
        value -> loweredParameter(value).ifPresent(p -> sql.folded.put(value, p.asFolded())));
  }

  private boolean isKnownText(Expr value) {
    return value instanceof Expr.Param
        || (value instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.STRING)
        || loweredParameter(value).isPresent();
  }

  private Optional<Parameter> loweredParameter(Expr value) {
    return lowered(value).orElse(null) instanceof Expr.Param param
        ? Optional.of(sql.parameters().get(param.path()))
            .filter(p -> p.types().equals(List.of(SqlType.TEXT)))
        : Optional.empty();
  }

  private static Optional<Attribute> twin(Attribute column) {
    return column.source().table().isEmpty()
        ? Optional.empty()
        : column.source().named(Column.foldedName(column.name())).stream().findFirst();
  }

  private static Optional<Expr> lowered(Expr expr) {
    return expr instanceof Expr.Call call
            && call.name().equals("lower")
            && call.arguments().size() == 1
        ? Optional.of(call.arguments().getFirst())
        : Optional.empty();
  }
}
