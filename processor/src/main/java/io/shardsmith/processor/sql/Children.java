package io.shardsmith.processor.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Collects the children of a node. */
final class Children {
  private final List<Node> nodes = new ArrayList<>();

  Children and(Node node) {
    nodes.add(node);
    return this;
  }

  Children and(Optional<? extends Node> node) {
    node.ifPresent(nodes::add);
    return this;
  }

  Children and(List<? extends Node> more) {
    nodes.addAll(more);
    return this;
  }

  <T> Children and(List<T> holders, Function<T, ? extends Node> held) {
    holders.forEach(holder -> nodes.add(held.apply(holder)));
    return this;
  }

  List<Node> list() {
    return nodes;
  }
}
