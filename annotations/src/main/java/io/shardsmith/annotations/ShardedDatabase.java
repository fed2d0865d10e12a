package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The root of a model, from which all checks start.
 *
 * {@snippet :
 * @ShardedDatabase(entities = {Customer.class, Order.class, Product.class})
 * public interface Shop extends Database {
 *   Customers customers();
 *   Orders orders();
 * }
 * }
 *
 * <p>The interface extends {@code Database}, and each abstract method returns a {@link Repository}.
 * For an interface {@code X}, the processor writes {@code ShardedX} in the same package.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ShardedDatabase {
  /** The records marked {@link Table}. They may come from other jars. */
  Class<?>[] entities();

  /** Each applies to every component, parameter and result of the Java type that it converts. */
  Class<? extends Converter<?, ?>>[] converters() default {};

  /**
   * Your own SQL functions that queries may call. Naming one here promises that it reads and writes
   * no sharded table.
   */
  String[] functions() default {};
}
