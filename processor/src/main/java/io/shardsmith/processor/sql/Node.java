package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A part of a statement. Nodes are compared deeply, so keep them in identity maps. An expression's
 * span leaves out the parentheses around it.
 */
public sealed interface Node permits Expr, Statement, QueryBody, FromItem {

  Span span();

  /** The nodes directly below this one. */
  List<Node> children();

  /** This node and all below it that are of a type, parents first. */
  default <T extends Node> List<T> descendants(Class<T> type) {
    return descendants(type, _ -> true);
  }

  /** The same, looking below only those nodes that {@code enter} accepts. */
  default <T extends Node> List<T> descendants(Class<T> type, Predicate<Node> enter) {
    var found = new ArrayList<T>();
    var pending = new ArrayDeque<Node>();
    pending.push(this);
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (type.isInstance(node)) {
        found.add(type.cast(node));
      }
      if (enter.test(node)) {
        node.children().reversed().forEach(pending::push);
      }
    }
    return found;
  }
}
