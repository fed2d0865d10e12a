package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.sql.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Infers an expression's type from those of its parts, where the three databases agree on it. */
record Inference(ResolvedSql sql) {
  private static final int INTEGER_DIGITS = 9;
  private static final int BIGINT_DIGITS = 18;

  Typing of(Expr expr) {
    return switch (expr) {
      case Expr.Param param ->
          sql.parameters().get(param.path()) instanceof Parameter.Value value
              ? Typing.ofConstant(value.type(), value.nullable())
              : Typing.UNKNOWN;
      case Expr.Literal literal -> literal(literal);
      case Expr.And and -> Typing.of(SqlType.BOOLEAN, anyNullable(and.operands()));
      case Expr.Or or -> Typing.of(SqlType.BOOLEAN, anyNullable(or.operands()));
      case Expr.Comparison c ->
          Typing.of(SqlType.BOOLEAN, anyNullable(List.of(c.left(), c.right())));
      case Expr.InList _, Expr.InQuery _ -> Typing.of(SqlType.BOOLEAN, true);
      case Expr.Exists _ -> Typing.of(SqlType.BOOLEAN, false);
      case Expr.Subquery subquery -> {
        List<Output> outputs = sql.outputs(subquery.query());
        yield outputs.size() == 1 ? outputs.getFirst().typing().orNull(true) : Typing.UNKNOWN;
      }
      // MariaDB casts what it cannot read to null.
      case Expr.Cast cast -> Typing.of(Types.named(cast.type()), true);
      case Expr.Case choice -> {
        var results = new ArrayList<>(choice.results());
        choice.otherwise().ifPresent(results::add);
        yield Typing.of(common(results), choice.otherwise().isEmpty() || anyNullable(results));
      }
      case Expr.Call call -> call(call);
      case Expr.Operation operation -> operation(operation);
      case Expr.ColumnRef _, Expr.Star _, Expr.Row _ -> Typing.UNKNOWN;
    };
  }

  private static Typing literal(Expr.Literal literal) {
    String text = literal.text();
    return switch (literal.kind()) {
      case BOOLEAN -> Typing.ofConstant(SqlType.BOOLEAN, false);
      case STRING -> Typing.of(SqlType.TEXT, false);
      case NULL, DEFAULT, OTHER -> Typing.UNKNOWN;
      case NUMBER -> {
        if (text.contains("e") || text.contains("x")) {
          yield Typing.of(Optional.empty(), false);
        }
        boolean decimal = text.contains(".") || text.length() > BIGINT_DIGITS;
        SqlType whole = text.length() > INTEGER_DIGITS ? SqlType.BIGINT : SqlType.INTEGER;
        yield Typing.ofConstant(decimal ? SqlType.DECIMAL : whole, false);
      }
    };
  }

  private Typing operation(Expr.Operation operation) {
    List<Expr> operands = operation.operands();
    String operator = operation.operator();
    if (operator.startsWith("is ")) {
      return Typing.of(SqlType.BOOLEAN, false);
    }
    return switch (operator) {
      case "not", "like", "not like", "ilike", "not ilike", "between", "not between" ->
          Typing.of(SqlType.BOOLEAN, anyNullable(operands));
      case "+", "-", "*" -> {
        Optional<SqlType> type = common(operands).filter(SqlType::isNumeric);
        yield Typing.of(type, type.isEmpty() || anyNullable(operands));
      }
      // MariaDB divides integers into a decimal, and by zero into null.
      case "/" -> Typing.of(common(operands).filter(t -> t.isNumeric() && !t.isIntegral()), true);
      case "%" -> Typing.of(common(operands).filter(SqlType::isNumeric), true);
      case "||" -> Typing.of(common(operands).filter(SqlType.TEXT::equals), anyNullable(operands));
      case "->>", "#>>" -> Typing.of(SqlType.TEXT, true);
      case "collate" -> Typing.of(SqlType.TEXT, sql.typing(operands.getFirst()).nullable());
      default -> Typing.UNKNOWN;
    };
  }

  private Typing call(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    Optional<SqlType> first = common(arguments.stream().limit(1).toList());
    return switch (call.name()) {
      case "count", "row_number", "rank", "dense_rank" -> Typing.of(SqlType.BIGINT, false);
      case "sum" -> Typing.of(first.filter(SqlType::isNumeric).map(Inference::sumOf), true);
      case "avg" ->
          Typing.of(
              first
                  .filter(SqlType::isNumeric)
                  .map(t -> t.isFloatingPoint() ? SqlType.DOUBLE : SqlType.DECIMAL),
              true);
      case "min", "max", "nullif", "first_value", "last_value" -> Typing.of(first, true);
      case "abs" -> Typing.of(first.filter(SqlType::isNumeric), true);
      case "coalesce", "ifnull" ->
          Typing.of(common(arguments), arguments.stream().allMatch(a -> sql.typing(a).nullable()));
      case "greatest", "least" -> Typing.of(common(arguments), anyNullable(arguments));
      case "lower",
          "upper",
          "trim",
          "ltrim",
          "rtrim",
          "substring",
          "substr",
          "left",
          "right",
          "replace" ->
          Typing.of(first.filter(SqlType.TEXT::equals), true);
      case "bool_and", "bool_or", "every" -> Typing.of(SqlType.BOOLEAN, true);
      case "current_date" -> Typing.of(SqlType.DATE, false);
      default -> Typing.UNKNOWN;
    };
  }

  private static SqlType sumOf(SqlType type) {
    if (type.isFloatingPoint()) {
      return SqlType.DOUBLE;
    }
    return type == SqlType.SMALLINT || type == SqlType.INTEGER ? SqlType.BIGINT : SqlType.DECIMAL;
  }

  /** The type of alternatives. A null has none, and nothing is known of a vendor's type. */
  private Optional<SqlType> common(List<Expr> values) {
    return values.stream()
        .filter(value ->
            !(value instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NULL))
        .map(sql::typing)
        .map(typing -> typing.type().filter(_ -> !typing.isVendorTyped()))
        .reduce(Types::common)
        .orElse(Optional.empty());
  }

  private boolean anyNullable(List<Expr> values) {
    return values.stream().anyMatch(value -> sql.typing(value).nullable());
  }
}
