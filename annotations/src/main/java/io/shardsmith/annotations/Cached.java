package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a read's results in memory for a time.
 *
 * {@snippet :
 * @Cached(ttl = 30, maxSize = 100)
 * @ScatterGather
 * @Query("select * from player order by score desc limit :n")
 * List<Player> leaders(int n);
 * }
 *
 * <p>Results are kept by argument, and concurrent misses load once. Writes do not evict them.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Cached {
  /** How long a result lives, counted from when it was loaded. */
  long ttl();

  /** The unit of {@link #ttl}. */
  TimeUnit unit() default TimeUnit.SECONDS;

  /** The most results to keep. */
  int maxSize() default 1000;
}
