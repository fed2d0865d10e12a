package io.shardsmith.micronaut;

import io.shardsmith.runtime.Isolation;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.CompletableFuture;

/** Runs a test's work under each kind of annotation. */
@Singleton
@ShardedTransaction(database = Bank.class)
@Transactional(TxType.SUPPORTS)
class Teller {
  interface Job {
    void run() throws Exception;
  }

  /** An application's own name for a kind of transaction. */
  @Retention(RetentionPolicy.RUNTIME)
  @Transactional
  @interface Atomic {}

  @Singleton
  static class Unnamed {
    @Transactional
    void required(Job job) throws Exception {
      job.run();
    }
  }

  public void supports(Job job) throws Exception {
    job.run();
  }

  @Transactional
  void required(Job job) throws Exception {
    job.run();
  }

  @Atomic
  void atomic(Job job) throws Exception {
    job.run();
  }

  @Transactional(TxType.REQUIRES_NEW)
  void requiresNew(Job job) throws Exception {
    job.run();
  }

  @Transactional(TxType.NOT_SUPPORTED)
  void notSupported(Job job) throws Exception {
    job.run();
  }

  @Transactional(TxType.MANDATORY)
  void mandatory(Job job) throws Exception {
    job.run();
  }

  @Transactional(TxType.NEVER)
  void never(Job job) throws Exception {
    job.run();
  }

  @Transactional(dontRollbackOn = IOException.class)
  void keepingOnIoException(Job job) throws Exception {
    job.run();
  }

  @ShardedTransaction(distributed = true, retries = 2)
  @Transactional(TxType.REQUIRES_NEW)
  void distributed(Job job) throws Exception {
    job.run();
  }

  @ShardedTransaction(readOnly = true, isolation = Isolation.SERIALIZABLE, timeoutSeconds = 90)
  void reading(Job job) throws Exception {
    job.run();
  }

  @ShardedTransaction(database = AuditLog.class)
  void auditing(Job job) throws Exception {
    job.run();
  }

  @Transactional
  CompletableFuture<String> later() {
    return CompletableFuture.completedFuture("ran");
  }
}
