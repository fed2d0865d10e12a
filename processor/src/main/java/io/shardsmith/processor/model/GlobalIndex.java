package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An index across all nodes, from a term to the keys of the rows that have it.
 *
 * @param name unique in the schema
 * @param eventual present if it is kept through the outbox
 */
public record GlobalIndex(
    String name, List<Column> term, boolean unique, Optional<Eventual> eventual) {

  /**
   * How an eventual index is used.
   *
   * @param covers the names of the columns that it copies, beside the term and the primary key
   * @param readable whether the method that is being planned may read it
   */
  public record Eventual(List<String> covers, boolean readable) {}

  public GlobalIndex {
    term = List.copyOf(term);
  }

  /** A consistent index. */
  public GlobalIndex(String name, List<Column> term, boolean unique) {
    this(name, term, unique, Optional.empty());
  }

  public GlobalIndex asEventual(List<String> covers) {
    return new GlobalIndex(
        name, term, unique, Optional.of(new Eventual(List.copyOf(covers), false)));
  }

  GlobalIndex asReadable() {
    return new GlobalIndex(name, term, unique, eventual.map(it -> new Eventual(it.covers(), true)));
  }

  public boolean isEventual() {
    return eventual.isPresent();
  }

  /** Whether a route may go through it. */
  public boolean isReadable() {
    return eventual.map(Eventual::readable).orElse(true);
  }

  /** The index on the term and the token, which finds and guards the rows on their own node. */
  public LocalIndex onEachNode() {
    List<LocalIndex.Part> parts =
        Stream.concat(term.stream(), Stream.of(Column.TOKEN))
            .map(column -> new LocalIndex.Part(column, false))
            .toList();
    return new LocalIndex(name, parts, unique, Optional.empty());
  }
}
