package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import org.jspecify.annotations.Nullable;

/**
 * Lowers an expression from {@code or} down to its comparisons. Each method takes only what binds
 * tighter than the one before it, so a tree with another precedence than SQL's is refused.
 */
final class ConditionLowering {
  private final Cursor in;
  private final QueryLowering queries;
  private final ValueLowering values;

  ConditionLowering(Cursor in, QueryLowering queries) {
    this.in = in;
    this.queries = queries;
    this.values = new ValueLowering(in, this, queries);
  }

  Expr expression(@Nullable Expression node) {
    int start = in.mark();
    var branches = new ArrayList<Expr>();
    for (Expression branch : chain(in.required(node), OrExpression.class)) {
      if (!branches.isEmpty()) {
        in.expect("or");
      }
      branches.add(conjunction(branch));
    }
    return branches.size() == 1
        ? branches.getFirst()
        : new Expr.Or(List.copyOf(branches), in.since(start));
  }

  /** A bare list. If its one member is in parentheses, the parser gives that for the list. */
  List<Expr> list(@Nullable List<? extends Expression> nodes) {
    return nodes instanceof ParenthesedExpressionList<?> only
        ? List.of(expression(only))
        : in.commas(nodes, this::expression);
  }

  List<Expr> parenthesised(ParenthesedExpressionList<?> list) {
    in.expect("(");
    List<Expr> members = in.commas(list, this::expression);
    in.expect(")");
    return members;
  }

  /** The operands of a run of one operator, found without recursion since it can be long. */
  static List<Expression> chain(Expression node, Class<? extends BinaryExpression> operator) {
    var operands = new ArrayDeque<Expression>();
    Expression rest = node;
    while (operator.isInstance(rest)) {
      operands.push(operator.cast(rest).getRightExpression());
      rest = operator.cast(rest).getLeftExpression();
    }
    operands.push(rest);
    return List.copyOf(operands);
  }

  private Expr conjunction(Expression node) {
    int start = in.mark();
    var terms = new ArrayList<Expr>();
    for (Expression term : chain(node, AndExpression.class)) {
      if (!terms.isEmpty()) {
        in.expect("and");
      }
      terms.add(negation(term));
    }
    return terms.size() == 1 ? terms.getFirst() : new Expr.And(List.copyOf(terms), in.since(start));
  }

  private Expr negation(Expression node) {
    if (node instanceof NotExpression not) {
      int start = in.mark();
      in.expect("not");
      return new Expr.Operation("not", List.of(negation(not.getExpression())), in.since(start));
    }
    return predicate(node);
  }

  private Expr predicate(Expression node) {
    int start = in.mark();
    return switch (node) {
      case ComparisonOperator comparison -> comparison(comparison);
      case InExpression test -> membership(test);
      case IsNullExpression test -> {
        Expr operand = values.value(test.getLeftExpression());
        yield new Expr.Operation(keyword(), List.of(operand), in.since(start));
      }
      case IsDistinctExpression test ->
          operation(test.getLeftExpression(), test.getRightExpression(), "", null);
      case LikeExpression like ->
          operation(
              like.getLeftExpression(), like.getRightExpression(), "escape", like.getEscape());
      case Between range ->
          operation(
              range.getLeftExpression(),
              range.getBetweenExpressionStart(),
              "and",
              range.getBetweenExpressionEnd());
      case ExistsExpression exists -> {
        in.expect("exists");
        if (!(values.value(exists.getRightExpression()) instanceof Expr.Subquery subquery)) {
          throw in.errors().notUnderstood(in.since(start));
        }
        yield new Expr.Exists(subquery.query(), in.since(start));
      }
      default -> values.value(node);
    };
  }

  private Expr operation(
      Expression left, Expression right, String beforeThird, @Nullable Expression third) {
    int start = in.mark();
    var operands = new ArrayList<>(List.of(values.value(left)));
    String operator = keyword();
    operands.add(values.value(right));
    if (third != null) {
      in.expect(beforeThird);
      operands.add(values.value(third));
    }
    return new Expr.Operation(operator, List.copyOf(operands), in.since(start));
  }

  private Expr comparison(ComparisonOperator node) {
    int start = in.mark();
    Expr left = values.value(node.getLeftExpression());
    String operator = in.next(Token.Kind.SYMBOL).text();
    Expr right = values.value(node.getRightExpression());
    Span span = in.since(start);
    if (right instanceof Expr.Operation(String quantifier, List<Expr> operands, _)
        && List.of("= any", "<> all").contains(operator + " " + quantifier)) {
      boolean negated = quantifier.equals("all");
      if (operands.getFirst() instanceof Expr.Subquery subquery) {
        return new Expr.InQuery(left, negated, subquery.query(), span);
      }
      if (operands.getFirst() instanceof Expr.Param) {
        return new Expr.InList(left, negated, operands, span);
      }
    }
    return new Expr.Comparison(operator, left, right, span);
  }

  private Expr membership(InExpression node) {
    int start = in.mark();
    Expr operand = values.value(node.getLeftExpression());
    boolean negated = keyword().equals("not in");
    if (node.getRightExpression() instanceof ParenthesedSelect query) {
      return new Expr.InQuery(operand, negated, queries.parenthesised(query), in.since(start));
    }
    if (!(node.getRightExpression() instanceof ParenthesedExpressionList<?> list)
        || list.isEmpty()) {
      throw in.errors().syntax(in.peek());
    }
    return new Expr.InList(operand, negated, parenthesised(list), in.since(start));
  }

  private String keyword() {
    return in.next(Token.Kind.KEYWORD).text();
  }
}
