package io.shardsmith.runtime.index;

import java.util.Comparator;

/** The fact, or the claim, that a row with this token has this term. */
public record Posting(Term term, long rowToken) {
  /** Writers take entries in this order, so that they cannot deadlock on one node. */
  static final Comparator<Posting> ORDER =
      Comparator.comparing(Posting::term).thenComparingLong(Posting::rowToken);
}
