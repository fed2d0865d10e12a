package io.shardsmith.spring;

import io.shardsmith.runtime.ShardsmithException;
import org.springframework.dao.UncategorizedDataAccessException;

/**
 * A failure that Spring has no word for, such as a write whose outcome is unknown. See its cause.
 */
public final class UncategorizedShardsmithException extends UncategorizedDataAccessException {
  private static final long serialVersionUID = 1;

  UncategorizedShardsmithException(ShardsmithException cause) {
    super(cause.getMessage(), cause);
  }
}
