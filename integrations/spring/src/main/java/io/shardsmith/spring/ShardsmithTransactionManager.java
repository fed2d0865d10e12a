package io.shardsmith.spring;

import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.spi.ManagedTransaction;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Runs {@code @Transactional} methods in one database's transactions. Each binds to one shard key,
 * unless it has the label {@link #DISTRIBUTED}.
 *
 * {@snippet :
 * @Transactional(label = ShardsmithTransactionManager.DISTRIBUTED)
 * public void transfer(long from, long to, BigDecimal amount) {
 *   accounts.debit(from, amount);
 *   accounts.credit(to, amount);
 * }
 * }
 */
@SuppressWarnings("serial") // Spring's base class is serializable, and an open database is not.
public final class ShardsmithTransactionManager extends AbstractPlatformTransactionManager {
  /** The label of a transaction that may use any keys. */
  public static final String DISTRIBUTED = "distributed";

  private final Database database;

  public ShardsmithTransactionManager(Database database) {
    this.database = database;
    setNestedTransactionAllowed(true);
  }

  @Override
  protected Object doGetTransaction() {
    return new TransactionObject(ManagedTransaction.current(database).orElse(null));
  }

  @Override
  protected boolean isExistingTransaction(Object transaction) {
    return ((TransactionObject) transaction).exists();
  }

  @Override
  protected void doBegin(Object transaction, TransactionDefinition definition) {
    boolean distributed =
        definition instanceof TransactionAttribute attribute
            && attribute.getLabels().contains(DISTRIBUTED);
    ((TransactionObject) transaction)
        .set(ManagedTransaction.begin(database, optionsOf(definition), distributed));
  }

  /** The only step in which Spring shows the definition of a method that joins. */
  @Override
  protected void prepareSynchronization(
      DefaultTransactionStatus status, TransactionDefinition definition) {
    boolean joins = status.hasTransaction() && !status.isNewTransaction();
    if (joins) {
      try {
        transactionOf(status).requireJoinable(optionsOf(definition));
      } catch (IllegalStateException e) {
        throw new IllegalTransactionStateException(String.valueOf(e.getMessage()), e);
      }
    }
    super.prepareSynchronization(status, definition);
    if (joins && status.isNewSynchronization()) {
      TransactionSynchronizationManager.registerSynchronization(
          new JoinedSynchronizations(transactionOf(status)));
    }
  }

  @Override
  protected Object doSuspend(Object transaction) {
    ManagedTransaction suspended = ((TransactionObject) transaction).get();
    suspended.suspend();
    return suspended;
  }

  @Override
  protected void doResume(@Nullable Object transaction, Object suspended) {
    ((ManagedTransaction) suspended).resume();
  }

  @Override
  protected void doCommit(DefaultTransactionStatus status) {
    try {
      transactionOf(status).commit();
    } catch (OutcomeUnknownException e) {
      // Spring would report any other kind of exception to its callbacks as a rollback.
      throw new TransactionSystemException(e.getMessage(), e);
    } catch (ShardsmithException e) {
      throw ShardsmithExceptionTranslator.translate(e);
    }
  }

  @Override
  protected void doRollback(DefaultTransactionStatus status) {
    transactionOf(status).rollBack();
  }

  @Override
  protected void doSetRollbackOnly(DefaultTransactionStatus status) {
    transactionOf(status)
        .setRollbackOnly(
            new IllegalTransactionStateException(
                "marked as rollback-only by " + status.getTransactionName()));
  }

  private TransactionOptions optionsOf(TransactionDefinition definition) {
    Isolation isolation =
        switch (definition.getIsolationLevel()) {
          case TransactionDefinition.ISOLATION_SERIALIZABLE -> Isolation.SERIALIZABLE;
          case TransactionDefinition.ISOLATION_REPEATABLE_READ -> Isolation.REPEATABLE_READ;
          default -> Isolation.READ_COMMITTED;
        };
    int seconds = determineTimeout(definition);
    Duration timeout =
        seconds == TransactionDefinition.TIMEOUT_DEFAULT ? null : Duration.ofSeconds(seconds);
    return new TransactionOptions(isolation, definition.isReadOnly(), timeout, 0);
  }

  private static ManagedTransaction transactionOf(DefaultTransactionStatus status) {
    return ((TransactionObject) status.getTransaction()).get();
  }
}
