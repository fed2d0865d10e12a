package io.shardsmith.processor.sql;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What follows {@code over}. The frame holds only constants, and is only in the text.
 *
 * @param name the entry of the {@code window} clause that it stands for
 */
public record Window(Optional<Identifier> name, List<Expr> partition, List<OrderItem> order) {

  public List<Expr> expressions() {
    return Stream.concat(partition.stream(), order.stream().map(OrderItem::expr)).toList();
  }
}
