package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Types;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.sql.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads expressions as terms. Only a bare column or a known value is one, and only if its equality
 * is that of keys: no floating point, no collation but bytes, and no conversion on the way.
 */
record Terms(ResolvedSql sql) {

  record Pair(Term left, Term right) {}

  static List<Expr> parts(Expr expr) {
    return expr instanceof Expr.Row row ? row.values() : List.of(expr);
  }

  /** What {@code left = right} says, for values or for rows. */
  List<Pair> equated(Expr left, Expr right) {
    List<Expr> lefts = parts(left);
    List<Expr> rights = parts(right);
    var pairs = new ArrayList<Pair>();
    for (int i = 0; lefts.size() == rights.size() && i < lefts.size(); i++) {
      Expr a = lefts.get(i);
      Expr b = rights.get(i);
      pair(a, b).or(() -> pair(b, a)).ifPresent(pairs::add);
    }
    return pairs;
  }

  private Optional<Pair> pair(Expr column, Expr other) {
    return field(column)
        .flatMap(field -> comparedWith(other, type(field)).map(term -> new Pair(field, term)));
  }

  /** The term that an expression is, when it is compared with an exact column of that type. */
  Optional<Term> comparedWith(Expr expr, SqlType type) {
    Optional<Term.Field> field = field(expr);
    return field.isPresent()
        ? field.filter(f -> Types.compareExactly(type(f), type)).map(Term.class::cast)
        : value(expr, type).map(Term.Value::new);
  }

  Optional<Term.Field> field(Expr expr) {
    return sql.certainAttribute(expr).flatMap(Terms::field);
  }

  static Optional<Term.Field> field(Attribute attribute) {
    return Optional.of(attribute).filter(a -> a.typing().exact()).map(Term.Field::new);
  }

  /** The term that a result column shows. */
  Optional<Term> of(Output output) {
    if (!output.typing().exact()) {
      return Optional.empty();
    }
    return output.attribute().isPresent()
        ? output.attribute().map(Term.Field::new)
        : value(output.expr(), output.typing().type().orElseThrow()).map(Term.Value::new);
  }

  /** For each column of a subquery, the term of the operand that is compared with it. */
  List<Optional<Term>> against(Expr operand, List<Output> outputs) {
    List<Expr> parts = parts(operand);
    var terms = new ArrayList<Optional<Term>>();
    for (int i = 0; parts.size() == outputs.size() && i < parts.size(); i++) {
      Expr part = parts.get(i);
      var typing = outputs.get(i).typing();
      terms.add(
          typing.type().filter(_ -> typing.exact()).flatMap(type -> comparedWith(part, type)));
    }
    return terms;
  }

  Optional<KeyValue> value(Expr expr, SqlType type) {
    Optional<KeyValue> value =
        switch (expr) {
          case Expr.Param param
              when sql.parameters().get(param.path()) instanceof Parameter.Value v ->
              Optional.of(new KeyValue.Argument(v));
          case Expr.Literal literal -> Literals.of(literal, type);
          case Expr.Operation(String operator, List<Expr> operands, _)
              when operator.equals("-")
                  && operands.size() == 1
                  && operands.getFirst() instanceof Expr.Literal n ->
              Literals.negated(n);
          case Expr.Call call
              when sql.folded(call).orElse(null) instanceof Parameter.Value folded ->
              Optional.of(new KeyValue.Argument(folded));
          case Expr.Cast cast -> unchangedBy(cast);
          default -> Optional.empty();
        };
    return value.filter(found -> Types.compareExactly(found.type(), type));
  }

  /** A cast to the type that its value has anyway, and that cannot round or cut it. */
  private Optional<KeyValue> unchangedBy(Expr.Cast cast) {
    return sql.typing(cast)
        .type()
        .filter(type -> type.isIntegral() || type == SqlType.UUID || type == SqlType.DATE)
        .flatMap(type -> value(cast.operand(), type))
        .filter(value -> value.type() != SqlType.DECIMAL);
  }

  /** The collection of {@code in (:collection)}. */
  Optional<Parameter.Collection> collection(Expr.InList in) {
    Expr member = in.members().getFirst();
    Optional<Parameter> parameter =
        member instanceof Expr.Param param
            ? Optional.of(sql.parameters().get(param.path()))
            : sql.folded(member);
    return parameter
        .filter(Parameter.Collection.class::isInstance)
        .map(Parameter.Collection.class::cast);
  }

  /** Whether a value can be hashed as a key column, with no conversion that could round it. */
  static boolean fits(SqlType value, SqlType column) {
    return value == column || (value.isIntegral() && Types.compareExactly(value, column));
  }

  private static SqlType type(Term.Field field) {
    return field.attribute().typing().type().orElseThrow();
  }
}
