package io.shardsmith.runtime.spi.merge;

/**
 * A term of an ORDER BY.
 *
 * @param column the position in the result, from 1
 * @param bytewise whether it is text that compares byte for byte, and is short enough for every
 *     database to sort by all of it
 */
public record SortKey(int column, boolean descending, Nulls nulls, boolean bytewise) {
  /** Where nulls go. */
  public enum Nulls {
    /** Where the database puts them unless it is told. */
    DEFAULT,
    FIRST,
    LAST
  }

  public static SortKey asc(int column) {
    return new SortKey(column, false, Nulls.DEFAULT, false);
  }

  public static SortKey desc(int column) {
    return new SortKey(column, true, Nulls.DEFAULT, false);
  }

  public SortKey nullsFirst() {
    return new SortKey(column, descending, Nulls.FIRST, bytewise);
  }

  public SortKey nullsLast() {
    return new SortKey(column, descending, Nulls.LAST, bytewise);
  }

  public SortKey asBytewise() {
    return new SortKey(column, descending, nulls, true);
  }

  /** The opposite order. */
  public SortKey reversed() {
    Nulls opposite =
        switch (nulls) {
          case DEFAULT -> Nulls.DEFAULT;
          case FIRST -> Nulls.LAST;
          case LAST -> Nulls.FIRST;
        };
    return new SortKey(column, !descending, opposite, bytewise);
  }
}
