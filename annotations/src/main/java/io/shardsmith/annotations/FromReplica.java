package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.TimeUnit;

/**
 * Lets a read replica answer a read, if it is fresh enough.
 *
 * {@snippet :
 * @FromReplica(maxStaleness = 5, ownWrites = true)
 * @Query("select * from orders where customer_id = :customerId")
 * List<Order> history(long customerId);
 * }
 *
 * <p>The primary answers when the node has no replica, when its replicas lag or fail, and in a
 * transaction.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface FromReplica {
  /** The read sees every write that was acknowledged at least this long before it began. */
  long maxStaleness();

  /** The unit of {@link #maxStaleness}. */
  TimeUnit unit() default TimeUnit.SECONDS;

  /** Whether it also sees every earlier write that was made through the same database object. */
  boolean ownWrites() default false;

  /**
   * If a replica has not answered after this many milliseconds, the primary is asked too, and the
   * first answer counts. With 0 the read waits for the replica.
   */
  long hedgeAfterMillis() default 0;
}
