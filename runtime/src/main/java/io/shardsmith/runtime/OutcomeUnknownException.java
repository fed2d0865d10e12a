package io.shardsmith.runtime;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The reply to a commit was lost. The write may be stored or not: read before you repeat it. */
public final class OutcomeUnknownException extends DatabaseException {
  private static final long serialVersionUID = 1;

  private final WriteOutcome outcome;

  public OutcomeUnknownException(String node, WriteOutcome outcome, @Nullable SQLException cause) {
    super(
        "the write may or may not be stored ("
            + outcome
            + "): the reply to its commit was lost, or came too late",
        node,
        null,
        cause);
    this.outcome = outcome;
  }

  /** Which parts of the write are stored, and which are in doubt. */
  public WriteOutcome outcome() {
    return outcome;
  }
}
