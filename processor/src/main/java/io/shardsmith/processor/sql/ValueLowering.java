package io.shardsmith.processor.sql;

import io.shardsmith.processor.sql.Expr.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.arithmetic.Concat;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;

/** Lowers the operands of comparisons. A node that is not listed here is refused. */
final class ValueLowering {
  /** The functions that are called without parentheses. */
  private static final Set<String> BARE_FUNCTIONS =
      Set.of(
          ("current_date current_time current_timestamp localtime localtimestamp utc_date utc_time"
                  + " utc_timestamp current_user current_role current_schema current_catalog"
                  + " current_path session_user system_user rownum")
              .split(" "));

  private final Cursor in;
  private final ConditionLowering conditions;
  private final QueryLowering queries;
  private final CallLowering calls;

  ValueLowering(Cursor in, ConditionLowering conditions, QueryLowering queries) {
    this.in = in;
    this.conditions = conditions;
    this.queries = queries;
    this.calls = new CallLowering(in, conditions, queries);
  }

  Expr value(Expression node) {
    var chain = new Precedence();
    boolean first = true;
    for (Expression operand : ConditionLowering.chain(in.required(node), Concat.class)) {
      if (!first) {
        chain.operator(in.next(Token.Kind.INFIX));
      }
      first = false;
      while (in.peek().kind() == Token.Kind.PREFIX) {
        chain.operator(in.next());
      }
      int start = in.mark();
      chain.operand(primary(operand), in.since(start));
    }
    return chain.result();
  }

  private Expr primary(Expression node) {
    int start = in.mark();
    return switch (node) {
      case LongValue _, StringValue _ -> constant();
      case Column _ -> column();
      case AllColumns _ -> star();
      case Function function -> calls.plain(function);
      case AnalyticExpression analytic -> calls.analytic(analytic);
      case CaseExpression choice -> choice(choice);
      case ParenthesedSelect query ->
          new Expr.Subquery(queries.parenthesised(query), in.since(start));
      case ParenthesedExpressionList<?> list when !list.isEmpty() -> {
        List<Expr> members = conditions.parenthesised(list);
        yield members.size() == 1 ? members.getFirst() : new Expr.Row(members, in.since(start));
      }
      default -> throw in.unexpected();
    };
  }

  private Expr constant() {
    Token token = in.peek();
    if (token.kind() == Token.Kind.PARAMETER) {
      return new Expr.Param(token.text(), in.next().span());
    }
    Literal.Kind kind =
        switch (token.kind()) {
          case STRING -> Literal.Kind.STRING;
          case NUMBER -> Literal.Kind.NUMBER;
          case CONSTANT -> Literal.Kind.OTHER;
          default ->
              switch (token.text()) {
                case "null" -> Literal.Kind.NULL;
                case "default" -> Literal.Kind.DEFAULT;
                case "true", "false" -> Literal.Kind.BOOLEAN;
                default -> throw in.unexpected();
              };
        };
    return new Literal(kind, token.text(), in.next().span());
  }

  private Expr column() {
    Token first = in.peek();
    if (first.kind() == Token.Kind.WORD && BARE_FUNCTIONS.contains(first.text())) {
      return CallLowering.call(first.text(), List.of(), in.next().span());
    }
    return columnRef(in);
  }

  static Expr.ColumnRef columnRef(Cursor in) {
    int start = in.mark();
    Optional<Identifier> qualifier = qualifier(in);
    Identifier name = in.identifier();
    if (in.at(".")) {
      throw in.errors().qualifiedTable(in.since(start));
    }
    return new Expr.ColumnRef(qualifier, name, in.since(start));
  }

  private Expr star() {
    int start = in.mark();
    Optional<Identifier> qualifier = qualifier(in);
    in.expect("*");
    return new Expr.Star(qualifier, in.since(start));
  }

  private static Optional<Identifier> qualifier(Cursor in) {
    if (!in.peek(1).is(".")) {
      return Optional.empty();
    }
    Identifier qualifier = in.identifier();
    in.expect(".");
    return Optional.of(qualifier);
  }

  private Expr choice(CaseExpression node) {
    int start = in.mark();
    in.expect("case");
    Optional<Expr> operand =
        Optional.ofNullable(node.getSwitchExpression()).map(conditions::expression);
    var tests = new ArrayList<Expr>();
    var results = new ArrayList<Expr>();
    for (WhenClause when : node.getWhenClauses()) {
      in.expect("when");
      tests.add(conditions.expression(when.getWhenExpression()));
      in.expect("then");
      results.add(conditions.expression(when.getThenExpression()));
    }
    Optional<Expr> otherwise = queries.clause("else", node.getElseExpression());
    in.expect("end");
    return new Expr.Case(
        operand, List.copyOf(tests), List.copyOf(results), otherwise, in.since(start));
  }
}
