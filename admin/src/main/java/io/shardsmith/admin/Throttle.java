package io.shardsmith.admin;

/** Limits how fast a move copies and deletes. Catching up with writes is never held back. */
public record Throttle(long rowsPerSecond, long bytesPerSecond) {
  public static final Throttle NONE = new Throttle(Long.MAX_VALUE, Long.MAX_VALUE);

  public Throttle {
    if (rowsPerSecond < 1 || bytesPerSecond < 1) {
      throw new IllegalArgumentException("a throttle must allow at least 1 a second");
    }
  }

  public Throttle withRowsPerSecond(long rows) {
    return new Throttle(rows, bytesPerSecond);
  }

  public Throttle withBytesPerSecond(long bytes) {
    return new Throttle(rowsPerSecond, bytes);
  }
}
