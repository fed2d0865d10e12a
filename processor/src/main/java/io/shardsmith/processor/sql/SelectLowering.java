package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.statement.select.PlainSelect;

/** Lowers one query block. */
record SelectLowering(Cursor in, QueryLowering queries) {
  private static final Set<String> GROUPING_SETS = Set.of("rollup", "cube", "grouping sets");

  Select of(PlainSelect node) {
    int start = in.mark();
    String keyword = in.next(Token.Kind.KEYWORD).text();
    List<Expr> distinctOn = keyword.equals("select distinct on") ? distinctOn(node) : List.of();
    Span head = in.since(start);

    int mark = in.mark();
    List<SelectItem> items = queries.items(node.getSelectItems());
    Span itemsSpan = in.since(mark);

    mark = in.mark();
    List<FromItem> from =
        in.accept("from")
            ? new FromLowering(in, queries).list(node.getFromItem(), node.getJoins())
            : List.of();
    Span fromSpan = in.since(mark);

    mark = in.mark();
    Optional<Expr> where = queries.clause("where", node.getWhere());
    Span whereSpan = in.since(mark);

    mark = in.mark();
    List<Expr> groupBy = in.accept("group by") ? groupBy(node) : List.of();
    boolean sets = in.accept("with rollup") || groupBy.stream().anyMatch(SelectLowering::isSets);
    Span groupSpan = in.since(mark);

    mark = in.mark();
    Optional<Expr> having = queries.clause("having", node.getHaving());
    var clauses =
        new Select.Clauses(head, itemsSpan, fromSpan, whereSpan, groupSpan, in.since(mark));

    List<Select.NamedWindow> windows =
        in.accept("window") ? in.commas(node.getWindowDefinitions(), this::namedWindow) : List.of();
    return new Select(
        keyword.startsWith("select distinct"),
        distinctOn,
        items,
        from,
        where,
        groupBy,
        sets,
        having,
        windows,
        clauses,
        in.since(start));
  }

  private List<Expr> distinctOn(PlainSelect node) {
    in.expect("(");
    List<SelectItem> keys = queries.items(in.required(node.getDistinct()).getOnSelectItems());
    in.expect(")");
    return keys.stream().map(SelectItem::expr).toList();
  }

  private List<Expr> groupBy(PlainSelect node) {
    ExpressionList<?> keys = in.required(node.getGroupBy()).getGroupByExpressionList();
    return queries.expressions().list(keys);
  }

  private static boolean isSets(Expr key) {
    return switch (key) {
      case Expr.Call call -> GROUPING_SETS.contains(call.name());
      // The empty set, ().
      case Expr.Literal literal -> literal.kind() == Expr.Literal.Kind.OTHER;
      default -> false;
    };
  }

  private Select.NamedWindow namedWindow(WindowDefinition node) {
    Identifier name = in.identifier();
    in.expect("as");
    ExpressionList<?> partition = node.getPartitionExpressionList();
    return new Select.NamedWindow(name, queries.window(partition, node.getOrderByElements()));
  }
}
