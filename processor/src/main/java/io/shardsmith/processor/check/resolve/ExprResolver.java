package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import java.util.List;
import java.util.Optional;

/** Resolves the names in an expression, and checks and types it from its leaves up. */
record ExprResolver(
    Resolver resolver, Schema schema, ResolvedSql result, TypeChecks checks, NameErrors errors) {

  Typing resolve(Expr expr, Scope scope) {
    if (expr instanceof Expr.Call call) {
      requireAllowed(call);
    }
    for (Node child : isCountOfRows(expr) ? childrenBesideStar(expr) : expr.children()) {
      if (child instanceof Query query) {
        resolver.query(query, scope);
      } else {
        resolve((Expr) child, scope);
      }
    }
    checks.check(expr);
    Typing typing =
        switch (expr) {
          case Expr.ColumnRef column -> column(column, scope);
          case Expr.Star star -> throw errors.misplacedStar(star.span());
          default -> new Inference(result).of(expr);
        };
    result.typings.put(expr, typing);
    return typing;
  }

  private Typing column(Expr.ColumnRef column, Scope scope) {
    Optional<Attribute> attribute = scope.column(column, errors);
    if (attribute.isPresent()) {
      result.attributes.put(column, attribute.get());
      result.used.add(attribute.get());
      return attribute.get().typing();
    }
    Optional<Output> output = scope.alias(column.name().name());
    output.ifPresent(aliased -> result.aliased.put(column, aliased));
    return output.map(Output::typing).orElse(Typing.UNKNOWN);
  }

  private void requireAllowed(Expr.Call call) {
    String name = call.name();
    if (name.equals("grouping sets")) {
      return;
    }
    if (Builtins.isFunction(name) ? Builtins.isStateful(name) : !schema.declaresFunction(name)) {
      throw Builtins.isStateful(name) ? errors.nodeState(call) : errors.unknownFunction(call);
    }
  }

  private static boolean isCountOfRows(Expr expr) {
    return expr instanceof Expr.Call call
        && call.name().equals("count")
        && call.arguments().size() == 1
        && call.arguments().getFirst() instanceof Expr.Star star
        && star.qualifier().isEmpty();
  }

  private static List<Node> childrenBesideStar(Expr count) {
    List<Node> children = count.children();
    return children.subList(1, children.size());
  }
}
