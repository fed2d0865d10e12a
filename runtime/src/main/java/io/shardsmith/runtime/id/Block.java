package io.shardsmith.runtime.id;

import io.shardsmith.runtime.ClusterException;

/**
 * The counts from {@code start} up to {@code end} of one node. An id is a count followed by the
 * node's number; this layout is a stored format.
 */
record Block(int issuer, long start, long end) {
  private static final int ISSUER_BITS = 16;

  /** How many bits an id can have. A routed id has room for no more. */
  static final int ID_BITS = 58;

  /** Ids start at 2^40, above those of rows that were numbered from 1 before they were imported. */
  static final long FIRST_COUNT = 1L << (40 - ISSUER_BITS);

  Block {
    if (issuer >>> ISSUER_BITS != 0 || end >>> (ID_BITS - ISSUER_BITS) != 0) {
      throw new ClusterException("node-" + issuer + " has no ids left to give");
    }
  }

  long id(long count) {
    return count << ISSUER_BITS | issuer;
  }
}
