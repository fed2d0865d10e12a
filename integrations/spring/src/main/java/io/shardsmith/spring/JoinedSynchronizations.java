package io.shardsmith.spring;

import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.spi.ManagedTransaction;
import java.util.List;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionSynchronizationUtils;

/**
 * Holds back the after-commit callbacks of a method that has joined a {@code useTransaction} body.
 * Spring would run them when the method returns, before anything is committed.
 */
record JoinedSynchronizations(ManagedTransaction body) implements TransactionSynchronization {
  private static final System.Logger LOG = System.getLogger(JoinedSynchronizations.class.getName());

  @Override
  public void beforeCompletion() {
    List<TransactionSynchronization> waiting =
        TransactionSynchronizationManager.getSynchronizations();
    TransactionSynchronizationManager.clearSynchronization();
    TransactionSynchronizationManager.initSynchronization();
    body.afterEnd(committed -> {
      if (committed) {
        afterCommit(waiting);
      }
      TransactionSynchronizationUtils.invokeAfterCompletion(waiting, statusOf(committed));
    });
  }

  private int statusOf(boolean committed) {
    return committed ? STATUS_COMMITTED : isInDoubt() ? STATUS_UNKNOWN : STATUS_ROLLED_BACK;
  }

  private boolean isInDoubt() {
    return body.failure().orElse(null) instanceof OutcomeUnknownException;
  }

  /** A failure is logged, as that of the body's own hooks is. */
  private static void afterCommit(List<TransactionSynchronization> waiting) {
    try {
      TransactionSynchronizationUtils.invokeAfterCommit(waiting);
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.WARNING, "an afterCommit callback failed", e);
    }
  }
}
