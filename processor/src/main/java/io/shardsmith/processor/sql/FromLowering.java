package io.shardsmith.processor.sql;

import io.shardsmith.processor.sql.FromItem.Join.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.TableFunction;
import net.sf.jsqlparser.statement.select.Values;
import org.jspecify.annotations.Nullable;

/** Lowers a FROM clause, which the parser keeps flat, into trees of joins. */
record FromLowering(Cursor in, QueryLowering queries) {

  List<FromItem> list(
      net.sf.jsqlparser.statement.select.@Nullable FromItem first, @Nullable List<Join> joins) {
    int start = in.mark();
    return joined(item(in.required(first)), start, joins);
  }

  /** The items that start with one already lowered. A comma binds less tightly than a join. */
  List<FromItem> joined(FromItem first, int firstStart, @Nullable List<Join> joins) {
    var items = new ArrayList<FromItem>();
    FromItem current = first;
    int start = firstStart;
    for (Join join : joins == null ? List.<Join>of() : joins) {
      if (join.isSimple() && (in.accept(",") || in.accept("using"))) {
        items.add(current);
        start = in.mark();
        current = item(join.getFromItem());
      } else {
        current = join(current, start, join);
      }
    }
    items.add(current);
    return List.copyOf(items);
  }

  /** A second {@code on}, as in {@code a join b join c on p on q}, is left unread and refused. */
  private FromItem join(FromItem left, int start, Join node) {
    Kind kind =
        switch (in.peek().text()) {
          case "join", "inner join", "cross join" -> Kind.INNER;
          case "left join", "left outer join" -> Kind.LEFT;
          case "right join", "right outer join" -> Kind.RIGHT;
          case "full join", "full outer join" -> Kind.FULL;
          default -> throw in.unexpected();
        };
    in.next(Token.Kind.KEYWORD);
    FromItem right = item(node.getFromItem());
    Optional<Expr> on =
        queries.clause("on", node.getOnExpressions().stream().findFirst().orElse(null));
    List<Identifier> using = on.isEmpty() && in.accept("using") ? in.identifierList() : List.of();
    if (kind != Kind.INNER && on.isEmpty() && using.isEmpty()) {
      throw in.unexpected();
    }
    return new FromItem.Join(kind, left, right, on, using, in.since(start));
  }

  private FromItem item(net.sf.jsqlparser.statement.select.FromItem node) {
    int start = in.mark();
    boolean lateral = in.accept("lateral");
    return switch (node) {
      case Table table -> table(table);
      case ParenthesedSelect query ->
          derived(queries.parenthesised(query), lateral, query.getAlias(), start);
      case TableFunction function -> function(function, start);
      case ParenthesedFromItem inner -> parenthesised(inner, start);
      default -> throw in.unexpected();
    };
  }

  FromItem.TableRef table(Table node) {
    int start = in.mark();
    Identifier name = in.identifier();
    if (in.at(".")) {
      throw in.errors().qualifiedTable(name.span().to(in.peek(1).span()));
    }
    return new FromItem.TableRef(name, in.alias(node.getAlias()), in.since(start));
  }

  private FromItem derived(Query query, boolean lateral, @Nullable Alias alias, int start) {
    Identifier name = in.alias(alias).orElseThrow(() -> in.errors().missingAlias(in.since(start)));
    return new FromItem.Derived(query, lateral, name, in.identifierList(), in.since(start));
  }

  private FromItem function(TableFunction node, int start) {
    if (!(queries.expressions().expression(node.getFunction()) instanceof Expr.Call call)) {
      throw in.errors().notUnderstood(in.since(start));
    }
    boolean ordinality = in.accept("with ordinality");
    Optional<Identifier> alias = in.alias(node.getAlias());
    return new FromItem.FunctionRows(call, ordinality, alias, in.identifierList(), in.since(start));
  }

  private FromItem parenthesised(ParenthesedFromItem node, int start) {
    in.expect("(");
    if (node.getFromItem() instanceof Values values) {
      Query query = queries.query(values);
      in.expect(")");
      return derived(query, false, node.getAlias(), start);
    }
    List<FromItem> inner = list(node.getFromItem(), node.getJoins());
    in.expect(")");
    if (inner.size() > 1) {
      throw in.errors().notUnderstood(in.since(start));
    }
    return inner.getFirst();
  }
}
