package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Resolves one query block, together with the order that can see its sources. */
record SelectResolver(Resolver resolver, Select select) {

  List<Output> resolve(List<OrderItem> orderBy, Scope outer) {
    Scope scope = new FromResolver(resolver).resolve(select.from(), outer);
    ExprResolver expressions = resolver.expressions;
    List<Output> outputs = new ItemResolver(resolver, scope).resolve(select.items());
    select.where().ifPresent(where -> expressions.resolve(where, scope));

    Scope withAliases = scope.withAliases(outputs);
    var keys = new ResultKeys(resolver, outputs);
    select.groupBy().forEach(key -> keys.groupKey(key, withAliases));
    select.having().ifPresent(having -> expressions.resolve(having, withAliases));
    select
        .windows()
        .forEach(w -> w.window().expressions().forEach(e -> expressions.resolve(e, scope)));
    select.distinctOn().forEach(key -> keys.orderKey(key, withAliases));
    orderBy.forEach(item -> keys.orderKey(item.expr(), withAliases));

    Block block = block(scope, orderBy);
    resolver.result.blocks.put(select, block);
    select.groupBy().forEach(key -> keys.markContested(key.parts(Expr.ColumnRef.class)));
    block
        .windows()
        .forEach(
            w -> w.partition().forEach(e -> keys.markContested(e.parts(Expr.ColumnRef.class))));
    select
        .having()
        .ifPresent(
            h -> keys.markContested(h.descendants(Expr.ColumnRef.class, n -> !isAggregate(n))));

    List<Output> result = outputs.stream().map(this::afterGrouping).toList();
    resolver.result.outputs.put(select, result);
    return result;
  }

  /** A row that sums up several groups, or none, has nulls for columns. */
  private Output afterGrouping(Output output) {
    boolean summary =
        select.groupingSets() || (resolver.result.isGrouped(select) && select.groupBy().isEmpty());
    boolean nulled =
        summary
            && (output.attribute().isPresent()
                || !output
                    .expr()
                    .descendants(Expr.ColumnRef.class, n -> !isAggregate(n))
                    .isEmpty());
    return nulled
        ? new Output(output.name(), output.expr(), output.attribute(), output.typing().orNull(true))
        : output;
  }

  private Block block(Scope scope, List<OrderItem> orderBy) {
    var calls = new ArrayList<Expr.Call>();
    select.children().stream()
        .filter(Expr.class::isInstance)
        .forEach(expr -> calls.addAll(((Expr) expr).parts(Expr.Call.class)));
    orderBy.forEach(item -> calls.addAll(item.expr().parts(Expr.Call.class)));
    List<Expr.Call> aggregates = calls.stream().filter(SelectResolver::isAggregate).toList();
    aggregates.forEach(this::requireOwn);
    List<Window> windows =
        calls.stream().flatMap(call -> call.window().stream()).map(this::lookUp).toList();
    return new Block(select.from(), scope.sources(), select.where(), aggregates, windows);
  }

  private void requireOwn(Expr.Call aggregate) {
    List<Source> read =
        aggregate.descendants(Expr.ColumnRef.class).stream()
            .flatMap(column -> resolver.result.attribute(column).stream())
            .map(Attribute::source)
            .filter(source -> !holds(aggregate, source))
            .toList();
    if (!read.isEmpty() && read.stream().noneMatch(source -> holds(select, source))) {
      throw resolver.errors.outerAggregate(aggregate);
    }
  }

  private static boolean holds(Node node, Source source) {
    return node.span().to(source.item().span()).equals(node.span());
  }

  private Window lookUp(Window window) {
    Optional<Identifier> name = window.name();
    return name.isEmpty()
        ? window
        : select.windows().stream()
            .filter(named -> named.name().name().equals(name.get().name()))
            .map(Select.NamedWindow::window)
            .findFirst()
            .orElseThrow(() -> resolver.errors.unknownWindow(name.get()));
  }

  /** Only an aggregate takes distinct, an order or a filter, so a user's own is known by them. */
  private static boolean isAggregate(Node node) {
    return node instanceof Expr.Call call
        && call.window().isEmpty()
        && (Builtins.isAggregate(call.name())
            || call.distinct()
            || call.filter().isPresent()
            || !call.order().isEmpty());
  }
}
