package io.shardsmith.runtime.outbox;

import io.shardsmith.runtime.ShardsmithException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Applies some kinds of letter. All the letters of one lane have the same receiver. */
public interface Receiver {
  /** The kinds that it applies. */
  Set<String> kinds();

  /**
   * Applies letters in the order given. If it throws, all is rolled back, and they come again in
   * smaller batches.
   */
  void receive(Delivery delivery, List<Letter> letters) throws Exception;

  /** What to apply in place of a letter that failed by itself. With nothing, it is retried. */
  default Optional<Receiver.Action> insteadOf(Letter letter, Throwable failure) {
    return Optional.empty();
  }

  /** After this many failures the letter is parked. */
  default int mostAttempts(Letter letter) {
    return Integer.MAX_VALUE;
  }

  /** Says what failed, for an operator. */
  default String describe(Letter letter, Throwable failure) {
    // Only our own messages are known to quote no value.
    return failure instanceof ShardsmithException
        ? failure.toString()
        : failure.getClass().getName();
  }

  /** Work in a receiver's transaction. */
  @FunctionalInterface
  interface Action {
    void apply(Delivery delivery, List<Letter> letters) throws Exception;
  }
}
