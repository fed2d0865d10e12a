package io.shardsmith.admin.move.dialect;

/** Hears of rows as they are copied or deleted, and may hold the work back. */
@FunctionalInterface
public interface Meter {
  Meter NONE = (_, _) -> {};

  void add(long rows, long bytes);

  /** How many rows to handle between two reports, at most. */
  default int step() {
    return Integer.MAX_VALUE;
  }
}
