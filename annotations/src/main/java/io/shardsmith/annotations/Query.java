package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs SQL, once the compiler has proved which nodes hold its rows.
 *
 * {@snippet :
 * @Query("select * from orders where customer_id = :customerId order by placed_at desc limit :n")
 * List<Order> latest(long customerId, int n);
 * }
 *
 * <p>{@code :name} binds a parameter, {@code :order.total} a component of one, and {@code in
 * (:ids)} a collection. {@code *} means the entity's columns. The SQL is not translated between
 * dialects.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Query {
  /** One statement. */
  String value();
}
