package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an interface whose abstract methods the processor implements.
 *
 * {@snippet :
 * @Repository
 * public interface Orders {
 *   @Insert void add(Order order);
 *   @Find Optional<Order> get(long customerId, long id);
 * }
 * }
 *
 * <p>It is checked and implemented for each {@link ShardedDatabase} that has a method returning it.
 * It may have default methods, and may extend other interfaces, generic ones too.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Repository {}
