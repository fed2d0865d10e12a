package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a {@link Query} that the checker cannot read, on the node of a key that the method names.
 *
 * {@snippet :
 * @Unchecked(entity = Customer.class, key = "customerId")
 * @Query("select balance from statement_of(:customerId)")
 * BigDecimal balance(long customerId);
 * }
 *
 * <p>You promise that the SQL touches only that key's rows, and changes no key and no term of a
 * global index. The routing report lists each such method.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Unchecked {
  /** An entity of the group that the key belongs to. */
  Class<?> entity();

  /** The parameters that hold the key, one for each part, as in {@code "order.customerId"}. */
  String[] key();
}
