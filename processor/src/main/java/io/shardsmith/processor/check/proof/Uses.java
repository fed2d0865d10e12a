package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds each use of a sharded table, with the facts that hold of those of its rows that can change
 * the result. A CTE is visited once for each time that it is named.
 */
final class Uses {
  record Use(Source source, Facts facts) {}

  private final Context context;
  private final Optional<Source> skipped;
  private final List<Use> found = new ArrayList<>();

  /** Starts a search, which leaves out a source whose uses are proved elsewhere. */
  Uses(Context context, Optional<Source> skipped) {
    this.context = context;
    this.skipped = skipped;
  }

  List<Use> found() {
    return found;
  }

  Uses query(Query query, Facts outer, Links links) {
    if (!context.readsSharded(query)) {
      return this;
    }
    // A limit, and a recursion, choose rows before any outer condition sees them.
    boolean wall = query.tail().cutsRows() || context.isRecursive(query);
    body(query.body(), query.tail().orderBy(), outer, wall ? Links.NONE : links);
    counts(query, outer);
    return this;
  }

  void counts(Query query, Facts outer) {
    Stream.of(query.tail().limit(), query.tail().offset())
        .flatMap(Optional::stream)
        .forEach(count -> value(count, outer));
  }

  private void body(QueryBody body, List<OrderItem> order, Facts outer, Links links) {
    switch (body) {
      case Query query -> query(query, outer, links);
      case Select select -> select(select, order, outer, enter(select, outer, links));
      case QueryBody.SetOperation set -> {
        body(set.left(), List.of(), outer, links);
        body(set.right(), List.of(), outer, links);
      }
      case QueryBody.Values values -> values.rows().forEach(row -> value(row, outer));
    }
  }

  /** What is known outside of a column passes in only if no wall mixes rows that differ in it. */
  private Facts enter(Select select, Facts outer, Links links) {
    Facts own = outer.copy().enter(context.sql.block(select));
    List<Output> outputs = context.sql.outputs(select);
    List<Walls.Wall> walls = context.walls.of(select);
    Links passing =
        links.only(column ->
            context
                .terms
                .of(outputs.get(column))
                .filter(term -> walls.stream().allMatch(wall -> wall.separatesBy(term, own)))
                .isPresent());
    return passing.tie(outputs, own, context.terms);
  }

  /** Searches a select whose block {@code own} has entered. */
  Uses select(Select select, List<OrderItem> order, Facts outer, Facts own) {
    Block block = context.sql.block(select);
    block(block, own);
    // The row of a bare aggregate is there even if no row has passed the WHERE.
    boolean rowless = context.walls.makesRowOfNothing(select);
    Stream.concat(select.children().stream(), order.stream().map(OrderItem::expr))
        .filter(node ->
            node instanceof Expr && !node.span().equals(block.where().map(Expr::span).orElse(null)))
        .forEach(node -> afterGrouping((Expr) node, block, rowless ? outer : own, own));
    return this;
  }

  private void afterGrouping(Expr expr, Block block, Facts groups, Facts rows) {
    if (!context.readsSharded(expr)) {
      return;
    }
    if (block.aggregates().stream().anyMatch(call -> call.span().equals(expr.span()))) {
      value(expr, rows);
    } else if (expr.children().stream().allMatch(Expr.class::isInstance)) {
      expr.children().forEach(child -> afterGrouping((Expr) child, block, groups, rows));
    } else {
      value(expr, groups);
    }
  }

  /** Searches the FROM and the WHERE of a block that the facts have entered. */
  Uses block(Block block, Facts facts) {
    block.from().forEach(item -> from(item, facts));
    block.where().ifPresent(where -> condition(where, facts));
    return this;
  }

  private void from(FromItem item, Facts facts) {
    if (!context.readsSharded(item)) {
      return;
    }
    if (item instanceof FromItem.Join join) {
      from(join.left(), facts);
      from(join.right(), facts);
      join.on()
          .filter(context::readsSharded)
          .ifPresent(
              on -> condition(on, facts.copy().markPresent(join.left()).markPresent(join.right())));
      return;
    }
    Source source = context.sql.source(item);
    if (skipped.equals(Optional.of(source))) {
      return;
    }
    Facts own = facts.isPresent(item) ? facts : facts.copy().markPresent(item);
    if (item instanceof FromItem.FunctionRows function) {
      value(function.call(), own);
    } else if (source.rows() instanceof Source.Rows.Computed(Query query)) {
      query(query, own, Links.to(source));
    } else {
      context.spend(1);
      found.add(new Use(source, own));
    }
  }

  /** Searches a condition in a place where null counts as false, and the facts assume it. */
  private void condition(Expr condition, Facts facts) {
    if (!context.readsSharded(condition)) {
      return;
    }
    Optional<SemiJoin> join =
        SemiJoin.of(condition, context.terms)
            .filter(j -> !j.scalar() || OneRow.isProved(j.query(), context));
    switch (condition) {
      case Expr.And and -> and.operands().forEach(operand -> condition(operand, facts));
      case Expr.Or or ->
          or.operands().stream()
              .filter(context::readsSharded)
              .forEach(branch -> condition(branch, facts.copy().assume(branch)));
      default -> {
        if (join.isEmpty()) {
          value(condition, facts);
          return;
        }
        Query query = join.get().query();
        query(query, facts, join.get().links());
        condition.children().stream()
            .filter(child ->
                child instanceof Expr && !child.span().to(query.span()).equals(child.span()))
            .forEach(operand -> value(operand, facts));
      }
    }
  }

  /** Searches an expression in a place where null and false differ. */
  Uses value(Node node, Facts facts) {
    switch (node) {
      case Query query -> query(query, facts, Links.NONE);
      case Expr.InQuery in -> {
        value(in.operand(), facts);
        query(in.query(), facts, linksWithoutNulls(in));
      }
      default ->
          node.children().stream()
              .filter(context::readsSharded)
              .forEach(child -> value(child, facts));
    }
    return this;
  }

  /** A null on either side of an IN makes the rows of other keys matter. */
  private Links linksWithoutNulls(Expr.InQuery in) {
    List<Output> outputs = context.sql.outputs(in.query());
    List<Expr> operands = Terms.parts(in.operand());
    return new Links(context.terms.against(in.operand(), outputs))
        .only(i ->
            !outputs.get(i).typing().nullable() && !context.sql.typing(operands.get(i)).nullable());
  }
}
