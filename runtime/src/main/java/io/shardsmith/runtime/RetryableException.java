package io.shardsmith.runtime;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The work was rolled back for certain, and running it again may succeed. */
public class RetryableException extends DatabaseException {
  private static final long serialVersionUID = 1;

  public RetryableException(String problem, String node, @Nullable SQLException cause) {
    super(problem, node, null, cause);
  }
}
