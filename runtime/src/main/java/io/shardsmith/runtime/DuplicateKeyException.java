package io.shardsmith.runtime;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A unique value is taken: a primary key, or a value of a local or global unique index. */
public final class DuplicateKeyException extends DatabaseException {
  private static final long serialVersionUID = 1;

  public DuplicateKeyException(
      String node, @Nullable String constraint, @Nullable SQLException cause) {
    super(
        "a unique value" + (constraint == null ? "" : " of " + constraint) + " is taken",
        node,
        constraint,
        cause);
  }
}
