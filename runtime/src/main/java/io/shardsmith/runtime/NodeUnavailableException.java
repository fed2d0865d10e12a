package io.shardsmith.runtime;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A node could not be reached, or its connection broke before anything was committed. */
public final class NodeUnavailableException extends RetryableException {
  private static final long serialVersionUID = 1;

  public NodeUnavailableException(String problem, String node, @Nullable SQLException cause) {
    super(problem, node, cause);
  }
}
