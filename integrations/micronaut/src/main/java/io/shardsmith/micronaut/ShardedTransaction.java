package io.shardsmith.micronaut;

import io.micronaut.aop.Around;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Isolation;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a bean's method in a transaction, with options that {@link
 * jakarta.transaction.Transactional} does not have.
 *
 * {@snippet :
 * @ShardedTransaction(distributed = true, retries = 3)
 * void transfer(long from, long to, BigDecimal amount) {
 *   accounts.debit(from, amount);
 *   accounts.credit(to, amount);
 * }
 * }
 *
 * <p>Add {@code @Transactional} beside it for another propagation than {@code REQUIRED}, or for
 * rollback rules. A method takes the options that it does not set from its class.
 */
@Around
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface ShardedTransaction {
  /** The database, which an application with several must name. */
  Class<? extends Database> database() default Database.class;

  /** Whether the method may use several shard keys, at the price of a two-phase commit. */
  boolean distributed() default false;

  Isolation isolation() default Isolation.READ_COMMITTED;

  boolean readOnly() default false;

  /** The time for the method and its commit, retries included; 0 for no limit. */
  int timeoutSeconds() default 0;

  /** How often the method may run again after a {@code RetryableException}. */
  int retries() default 0;
}
