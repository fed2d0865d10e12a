package io.shardsmith.runtime.index;

import io.shardsmith.runtime.placement.Tokens;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The canonical bytes of an indexed value. */
public final class Term implements Comparable<Term> {
  /** Below what PostgreSQL and MariaDB allow in one index entry. */
  static final int MOST_BYTES = 2600;

  private final byte[] bytes;
  private final long token;

  public Term(byte[] bytes) {
    this.bytes = bytes;
    this.token = Tokens.of(bytes);
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Places the term's entries. */
  public long token() {
    return token;
  }

  @Override
  public int compareTo(Term other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Term term && token == term.token && Arrays.equals(bytes, term.bytes);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(token);
  }
}
