package io.shardsmith.runtime;

import java.time.Duration;

/**
 * How far behind some background work is.
 *
 * @param pending the changes, messages or steps that are stored and not yet applied
 * @param failing those of them whose last attempt failed
 * @param age how long the oldest has waited, by its node's clock; zero if none is pending
 */
public record Lag(long pending, long failing, Duration age) {
  /** Nothing is pending. */
  public static final Lag NONE = new Lag(0, 0, Duration.ZERO);

  /** The lag of both together. */
  public Lag plus(Lag other) {
    return new Lag(
        pending + other.pending,
        failing + other.failing,
        age.compareTo(other.age) > 0 ? age : other.age);
  }
}
