package io.shardsmith.runtime;

/** A write to several nodes committed on some of them, and was rolled back on the others. */
public final class PartialWriteException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  private final WriteOutcome outcome;

  public PartialWriteException(WriteOutcome outcome, ShardsmithException cause) {
    super("only part of the write is stored (" + outcome + "): " + cause.getMessage(), cause);
    this.outcome = outcome;
  }

  /** Which parts of the write are stored. */
  public WriteOutcome outcome() {
    return outcome;
  }
}
