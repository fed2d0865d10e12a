package io.shardsmith.runtime;

import static java.util.Objects.requireNonNull;

/** Which {@link Page} a method is to return. */
public sealed interface PageRequest {
  /** The most rows that the page holds. */
  int size();

  /** The query's first rows. */
  static PageRequest first(int size) {
    return new First(size);
  }

  /** The query's last rows. */
  static PageRequest last(int size) {
    return new Last(size);
  }

  /** The rows that a page's {@link Page#next} or {@link Page#previous} leads to. */
  static PageRequest at(String cursor, int size) {
    return new At(cursor, size);
  }

  /** See {@link #first}. */
  record First(int size) implements PageRequest {
    public First {
      requirePositive(size);
    }
  }

  /** See {@link #last}. */
  record Last(int size) implements PageRequest {
    public Last {
      requirePositive(size);
    }
  }

  /** See {@link #at}. */
  record At(String cursor, int size) implements PageRequest {
    public At {
      cursor = requireNonNull(cursor, "cursor").strip();
      requirePositive(size);
    }
  }

  private static void requirePositive(int size) {
    if (size < 1) {
      throw new IllegalArgumentException("a page's size must be positive, and is " + size);
    }
  }
}
