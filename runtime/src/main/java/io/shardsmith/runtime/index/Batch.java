package io.shardsmith.runtime.index;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Parallel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** As much work for one node as fits in one statement. */
record Batch<T>(Owner owner, List<T> items) {
  private static final int MOST_ITEMS = 1000;

  /** Divides items among their nodes, and keeps their order. */
  static <T> List<Batch<T>> of(Collection<T> items, Function<T, Owner> ownerOf) {
    if (items.size() == 1) {
      return List.of(new Batch<>(ownerOf.apply(items.iterator().next()), List.copyOf(items)));
    }
    var batches = new ArrayList<Batch<T>>();
    items.stream()
        .collect(Collectors.groupingBy(ownerOf, LinkedHashMap::new, Collectors.toList()))
        .forEach((owner, own) ->
            own.stream()
                .gather(Gatherers.windowFixed(MOST_ITEMS))
                .forEach(window -> batches.add(new Batch<>(owner, window))));
    return batches;
  }

  /** Works on the nodes at the same time, and on each node's batches one after another. */
  static <T, R> List<R> run(List<Batch<T>> batches, Function<Batch<T>, R> work) {
    if (batches.size() == 1) {
      return List.of(work.apply(batches.getFirst()));
    }
    var byNode =
        List.copyOf(batches.stream().collect(Collectors.groupingBy(Batch::owner)).values());
    return Parallel.map(byNode, own -> own.stream().map(work).toList()).stream()
        .flatMap(List::stream)
        .toList();
  }
}
