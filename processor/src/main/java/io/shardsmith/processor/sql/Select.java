package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Optional;

/**
 * One query block, up to its {@code order by}.
 *
 * @param distinct also true for {@code distinct on}
 * @param from the items between the commas
 * @param groupingSets whether the grouping has a rollup, a cube or grouping sets
 */
public record Select(
    boolean distinct,
    List<Expr> distinctOn,
    List<SelectItem> items,
    List<FromItem> from,
    Optional<Expr> where,
    List<Expr> groupBy,
    boolean groupingSets,
    Optional<Expr> having,
    List<NamedWindow> windows,
    Clauses clauses,
    Span span)
    implements QueryBody {

  public record NamedWindow(Identifier name, Window window) {}

  /**
   * Where the clauses are in the text, each with its keyword. One that is absent has an empty span,
   * at the end of the token that it would follow.
   *
   * @param head {@code select} and any {@code distinct}, up to the first item
   */
  public record Clauses(Span head, Span items, Span from, Span where, Span groupBy, Span having) {}

  @Override
  public List<Node> children() {
    var children =
        new Children()
            .and(distinctOn)
            .and(items, SelectItem::expr)
            .and(from)
            .and(where)
            .and(groupBy)
            .and(having);
    windows.forEach(named -> children.and(named.window().expressions()));
    return children.list();
  }
}
