package io.shardsmith.benchmarks.shop;

import java.time.Instant;

/** A row of the colocated join. */
public record Purchase(Instant placedAt, long productId, int quantity) {}
