package io.shardsmith.messaging;

import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.NoRowException;
import java.time.Duration;
import java.util.Optional;

/**
 * Runs one kind of {@code @Saga}.
 *
 * {@snippet :
 * bank.transfers().start(requestId, new Transfer(from, to, cents));
 * switch (bank.transfers().await(requestId, Duration.ofSeconds(5))) {
 *   case SagaStatus.Completed _ -> confirm();
 *   case SagaStatus.Undone undone -> refuse(undone.message());
 *   case SagaStatus.Running _ -> askAgainLater();
 * }
 * }
 *
 * <p>An id has 1 to 255 characters, which compare exactly. A saga spans keys, so none of these
 * methods can be called in a transaction.
 */
public interface Sagas<S> {
  /**
   * Stores a saga, which will then run to its end whichever clients die. After any exception, call
   * this again with the same id.
   *
   * @return false if a saga with this id was started before, in which case nothing is done
   */
  boolean start(String id, S saga);

  /** How far a saga has come, or nothing if none with this id was started. */
  Optional<SagaStatus> status(String id);

  /**
   * Waits for a saga to end, and gives {@link SagaStatus.Running} if it has not within the limit.
   *
   * @throws NoRowException if none with this id was started
   */
  SagaStatus await(String id, Duration limit);

  /**
   * Deletes the record of a saga that has ended, which frees its id. Says whether there was one.
   */
  boolean forget(String id);

  /** How many of this kind are running, and how many of those are failing. It asks every node. */
  Lag lag();
}
