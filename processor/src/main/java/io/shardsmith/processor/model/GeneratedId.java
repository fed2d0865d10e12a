package io.shardsmith.processor.model;

/** A component that an insert fills in when it has no value. */
public record GeneratedId(Component component, Kind kind) {
  public enum Kind {
    /** A 64-bit number from the cluster's counters. */
    COUNTED,
    /** A version 7 UUID. */
    TIME_ORDERED,
    /** A UUID that holds its row's token. */
    ROUTED
  }
}
