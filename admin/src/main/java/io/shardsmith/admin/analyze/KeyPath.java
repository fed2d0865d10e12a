package io.shardsmith.admin.analyze;

import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.Reference;
import io.shardsmith.admin.shape.TableShape;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a table's rows find a value: in a column of their own, or at the end of some references.
 */
record KeyPath(List<Hop> hops, ColumnShape column) {
  record Hop(Reference reference, TableShape target) {}

  static KeyPath own(ColumnShape column) {
    return new KeyPath(List.of(), column);
  }

  boolean isOwn() {
    return hops.isEmpty();
  }

  /** This path, for a table that first has to take {@code hop}. */
  KeyPath behind(Hop hop) {
    return new KeyPath(Stream.concat(Stream.of(hop), hops.stream()).toList(), column);
  }
}
