package io.shardsmith.benchmarks.shop;

import java.math.BigDecimal;

/** A row of a grouped report. */
public record Total(String label, long n, BigDecimal amount) {
  public Total plus(Total other) {
    return new Total(label, n + other.n, amount.add(other.amount));
  }
}
