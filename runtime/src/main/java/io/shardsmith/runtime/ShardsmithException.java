package io.shardsmith.runtime;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The root of Shardsmith's errors. A message names the method, and holds no bound value. */
public abstract class ShardsmithException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private @Nullable String method;

  ShardsmithException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The repository method that failed, such as {@code Orders.add}. */
  public final Optional<String> method() {
    return Optional.ofNullable(method);
  }

  /** Names the method that failed, unless one is named already. */
  public final ShardsmithException initMethod(String method) {
    if (this.method == null) {
      this.method = method;
    }
    return this;
  }

  @Override
  public final String getMessage() {
    return (method == null ? "" : method + ": ") + super.getMessage();
  }
}
