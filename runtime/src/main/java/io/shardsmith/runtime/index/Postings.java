package io.shardsmith.runtime.index;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The terms that some rows have, in each global index of their table. */
final class Postings {
  private final Map<Index, Set<Posting>> byIndex = new LinkedHashMap<>();

  static Postings of(List<Index> indexes, List<RowImage> rows) {
    var postings = new Postings();
    for (Index index : indexes) {
      for (RowImage row : rows) {
        index.postingOf(row).ifPresent(posting -> postings.add(index, posting));
      }
    }
    return postings;
  }

  private void add(Index index, Posting posting) {
    byIndex.computeIfAbsent(index, _ -> new HashSet<>()).add(posting);
  }

  void addAll(Postings other) {
    other.byIndex.forEach((index, postings) -> postings.forEach(posting -> add(index, posting)));
  }

  Postings without(Postings other) {
    var rest = new Postings();
    byIndex.forEach((index, postings) -> {
      Set<Posting> excluded = other.byIndex.getOrDefault(index, Set.of());
      postings.stream().filter(it -> !excluded.contains(it)).forEach(it -> rest.add(index, it));
    });
    return rest;
  }

  boolean contains(Index index, Posting posting) {
    return byIndex.getOrDefault(index, Set.of()).contains(posting);
  }

  boolean isEmpty() {
    return byIndex.isEmpty();
  }

  void forEach(BiConsumer<Index, Set<Posting>> action) {
    byIndex.forEach(action);
  }
}
