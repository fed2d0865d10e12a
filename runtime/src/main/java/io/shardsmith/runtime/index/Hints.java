package io.shardsmith.runtime.index;

import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where recently found unique terms were. A hint can be old, torn or another term's at no
 * risk, since the row's node checks the whole predicate and a miss goes back to the index. That is
 * why this needs no lock, no eviction order and no invalidation.
 */
public final class Hints {
  private static final int WAYS = 4;
  private static final int BUCKETS = 1 << 16;

  private final Index index;

  /** Pairs of a term's token and its row's token: 4 MB, taken at first use. */
  private long @Nullable [] pairs;

  Hints(Index index) {
    this.index = index;
  }

  /** What a term is remembered by. */
  public long keyOf(@Nullable Object value) {
    return index.termOf(value).map(Term::token).orElse(1L);
  }

  public OptionalLong rowToken(long key) {
    long[] table = pairs;
    int slot = table == null ? -1 : find(table, key, key);
    return table == null || slot < 0 ? OptionalLong.empty() : OptionalLong.of(table[slot + 1]);
  }

  public void remember(long key, long rowToken) {
    long[] table = pairs;
    if (table == null) {
      table = new long[BUCKETS * WAYS * 2];
      pairs = table;
    }
    int slot = Math.max(find(table, key, key), find(table, key, 0));
    if (slot < 0) {
      slot = bucketOf(key) + 2 * ThreadLocalRandom.current().nextInt(WAYS);
    }
    table[slot] = key;
    table[slot + 1] = rowToken;
  }

  public void forget(long key) {
    long[] table = pairs;
    int slot = table == null ? -1 : find(table, key, key);
    if (table != null && slot >= 0) {
      table[slot] = 0;
    }
  }

  /** The slot in the key's bucket that holds {@code wanted}, or -1. */
  private static int find(long[] table, long key, long wanted) {
    int bucket = bucketOf(key);
    for (int slot = bucket; slot < bucket + WAYS * 2; slot += 2) {
      if (table[slot] == wanted) {
        return slot;
      }
    }
    return -1;
  }

  private static int bucketOf(long key) {
    return ((int) key & (BUCKETS - 1)) * WAYS * 2;
  }
}
