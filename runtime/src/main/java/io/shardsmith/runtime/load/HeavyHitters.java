package io.shardsmith.runtime.load;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The heaviest items of a stream, in bounded memory: the Misra-Gries sketch, which makes room by
 * taking the same weight from every item. So a weight is never too high, and is too low by at most
 * 2 / capacity of the stream's. Not thread-safe.
 */
final class HeavyHitters<T> {
  private final int capacity;
  private final Map<T, Entry<T>> entries = new HashMap<>();

  /** An item with its weight. */
  static final class Entry<T> {
    final T item;
    double weight;

    private Entry(T item) {
      this.item = item;
    }
  }

  HeavyHitters(int capacity) {
    this.capacity = capacity;
  }

  /** Returns the first item equal to this one that it still holds. */
  T add(T item, double weight) {
    Entry<T> entry = entries.computeIfAbsent(item, Entry::new);
    entry.weight += weight;
    if (entries.size() > capacity) {
      dropLighterHalf();
    }
    return entry.item;
  }

  /** Multiplies every weight by {@code factor}, and forgets what is then below {@code least}. */
  void decay(double factor, double least) {
    entries.values().forEach(entry -> entry.weight *= factor);
    entries.values().removeIf(entry -> entry.weight < least);
  }

  List<Entry<T>> heaviest(int count) {
    return entries.values().stream()
        .sorted(Comparator.comparingDouble(entry -> -entry.weight))
        .limit(count)
        .toList();
  }

  private void dropLighterHalf() {
    double[] weights = entries.values().stream().mapToDouble(entry -> entry.weight).toArray();
    Arrays.sort(weights);
    double median = weights[weights.length / 2];
    entries.values().forEach(entry -> entry.weight -= median);
    entries.values().removeIf(entry -> entry.weight <= 0);
  }
}
