package io.shardsmith.runtime.load;

import io.shardsmith.runtime.load.LoadReport.KeyRate;
import io.shardsmith.runtime.load.LoadReport.Rates;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.value.KeyCodec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One client's recent reads, or its writes, by node and by key. */
final class Traffic {
  private static final int TRACKED_KEYS = 1024;
  private static final int REPORTED_KEYS = 32;
  private static final int LONGEST_VALUE = 1024;
  private static final double SAMPLES_PER_SECOND = 1000;
  private static final double HALF_LIFE_SECONDS = 4;

  /** What weighs less is forgotten, as one call is in 8 seconds. */
  private static final double LEAST_WEIGHT = 0.25;

  private final HeavyHitters<Key> keys = new HeavyHitters<>(TRACKED_KEYS);
  private final Map<String, Double> nodes = new HashMap<>();
  private double counted;

  /** The seconds that the weights cover, decayed as they are. */
  private double window;

  private volatile int stride = 1;

  /** A key, which is known by its token. */
  private static final class Key {
    final String group;
    final long token;
    byte[] value = LoadReport.NO_VALUE;

    Key(String group, long token) {
      this.group = group;
      this.token = token;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && token == key.token && group.equals(key.group);
    }

    @Override
    public int hashCode() {
      return Long.hashCode(token);
    }
  }

  /** How many calls this one stands for, or 0 if it is not sampled, as most of a busy client's. */
  int sample() {
    int weight = stride;
    return weight == 1 || ThreadLocalRandom.current().nextInt(weight) == 0 ? weight : 0;
  }

  synchronized void onNode(String node, int weight) {
    nodes.merge(node, (double) weight, Double::sum);
    counted += weight;
  }

  /**
   * Counts a use of a key, of which all sub-keys count as one.
   *
   * @param value the key, with or without its sub-key; null if only its token is known
   */
  synchronized void onKey(Group group, long token, @Nullable Object value, int weight) {
    var seen = new Key(group.name(), Tokens.spanAround(group, token).first());
    Key held = keys.add(seen, weight);
    if (held.value.length == 0 && value != null) {
      Object key = value instanceof Object[] parts ? Arrays.copyOf(parts, group.keyParts()) : value;
      byte[] bytes = KeyCodec.encode(group.keyTypes(), key);
      if (bytes != null && bytes.length <= LONGEST_VALUE) {
        held.value = bytes;
      }
    }
  }

  /** Returns the rates up to now, and lets them age by the time since it was last called. */
  synchronized Rates rates(double seconds) {
    window += seconds;
    var byNode = new HashMap<String, Double>();
    nodes.forEach((node, weight) -> byNode.put(node, weight / window));
    List<KeyRate> byKey =
        keys.heaviest(REPORTED_KEYS).stream()
            .map(it -> new KeyRate(it.item.group, it.item.token, it.weight / window, it.item.value))
            .toList();

    double factor = Math.pow(0.5, seconds / HALF_LIFE_SECONDS);
    window *= factor;
    keys.decay(factor, LEAST_WEIGHT);
    nodes.replaceAll((_, weight) -> weight * factor);
    nodes.values().removeIf(weight -> weight < LEAST_WEIGHT);
    stride = (int) Math.max(1, counted / seconds / SAMPLES_PER_SECOND);
    counted = 0;
    return new Rates(byNode, byKey);
  }
}
