package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps an entity's rows on the node of the parent row that has an equal key.
 *
 * {@snippet :
 * @Table("orders")
 * @Colocate(Customer.class)
 * public record Order(@ShardKey long customerId, @Id long id) {}
 * }
 *
 * <p>Entities of one group can be joined on their keys, share transactions, and move together. The
 * keys must have the same types. The parent may itself be colocated.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Colocate {
  /** The parent entity. */
  Class<?> value();
}
