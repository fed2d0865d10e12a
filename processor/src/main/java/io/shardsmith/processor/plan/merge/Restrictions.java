package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a statement requires of the rows of one use of a table. A row that fails any of it has no
 * effect on the result, so it need not be fetched.
 *
 * @param filters conditions on the table's own columns
 * @param matches columns that must equal a value from elsewhere
 */
record Restrictions(List<Expr> filters, List<Match> matches) {
  /**
   * A column, and where its value must occur.
   *
   * @param among another source's {@link Attribute}, or a {@link Query} of one column
   */
  record Match(Attribute column, Object among) {}

  static Restrictions of(ResolvedSql sql, Select select, Source source) {
    var restrictions = new Restrictions(new ArrayList<>(), new ArrayList<>());
    FromItem item = source.item();
    for (var parent = sql.parent(item); parent.isPresent(); parent = sql.parent(item)) {
      FromItem.Join join = parent.get();
      boolean left = join.left().span().equals(item.span());
      boolean padded = left ? join.kind().padsLeft() : join.kind().padsRight();
      boolean preserved = left ? join.kind().padsRight() : join.kind().padsLeft();
      if (!preserved) {
        join.on().ifPresent(on -> restrictions.add(sql, source, on));
        sql.using(join)
            .forEach(pair -> restrictions.addEquality(source, pair.left(), pair.right()));
      }
      // A later condition could hold for the nulls that stand in for a row that was left out.
      if (padded) {
        return restrictions;
      }
      item = join;
    }
    select.where().ifPresent(where -> restrictions.add(sql, source, where));
    return restrictions;
  }

  private void add(ResolvedSql sql, Source source, Expr condition) {
    for (Expr conjunct : conjuncts(condition)) {
      if (isOwn(sql, source, conjunct)) {
        filters.add(conjunct);
      } else if (conjunct instanceof Expr.InQuery(Expr operand, boolean negated, Query query, _)
          && !negated) {
        addMatch(source, sql.attribute(operand), query);
      } else if (conjunct instanceof Expr.Exists(Query query, _)) {
        query
            .select()
            .filter(inner -> !sql.isGrouped(inner))
            .flatMap(Select::where)
            .ifPresent(where -> conjuncts(where).forEach(inner -> addEquality(sql, source, inner)));
      } else {
        addEquality(sql, source, conjunct);
      }
    }
  }

  private void addEquality(ResolvedSql sql, Source source, Expr condition) {
    if (condition instanceof Expr.Comparison(String operator, Expr left, Expr right, _)
        && operator.equals("=")) {
      sql.attribute(left)
          .ifPresent(a -> sql.attribute(right).ifPresent(b -> addEquality(source, a, b)));
    }
  }

  private void addEquality(Source source, Attribute left, Attribute right) {
    addMatch(source, Optional.of(left), right);
    addMatch(source, Optional.of(right), left);
  }

  private void addMatch(Source source, Optional<Attribute> column, Object among) {
    column
        .filter(own -> own.source().equals(source))
        .ifPresent(own -> matches.add(new Match(own, among)));
  }

  private static List<Expr> conjuncts(Expr condition) {
    return condition instanceof Expr.And and
        ? and.operands().stream().flatMap(operand -> conjuncts(operand).stream()).toList()
        : List.of(condition);
  }

  /** Whether the node and the last statement would both decide it alike, from the row alone. */
  private static boolean isOwn(ResolvedSql sql, Source source, Expr condition) {
    return condition.descendants(Node.class).stream()
        .allMatch(node ->
            switch (node) {
              case Expr.ColumnRef name ->
                  sql.attribute(name).filter(a -> a.source().equals(source)).isPresent();
              case Expr.Call call -> !Builtins.varies(call.name());
              default -> !(node instanceof Query);
            });
  }
}
