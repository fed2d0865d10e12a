package io.shardsmith.runtime;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A node reported an error. The cause keeps the driver's SQL state, vendor code and stack, and
 * loses its message unless {@link ClusterConfig#withValuesInErrors} is set.
 */
public class DatabaseException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  private final String node;
  private final @Nullable String constraint;

  public DatabaseException(
      String problem, String node, @Nullable String constraint, @Nullable SQLException cause) {
    super(problem + " on " + node, cause);
    this.node = node;
    this.constraint = constraint;
  }

  /** The node's name. */
  public final String node() {
    return node;
  }

  /** The constraint or index that refused a row. */
  public final Optional<String> constraint() {
    return Optional.ofNullable(constraint);
  }
}
