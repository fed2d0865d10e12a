package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An index across all nodes, from a term to the keys of the rows that have it.
 *
 * @param name unique in the schema
 */
public record GlobalIndex(String name, List<Column> term, boolean unique) {
  public GlobalIndex {
    term = List.copyOf(term);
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
