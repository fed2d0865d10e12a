package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that a row refers to the primary key of another.
 *
 * {@snippet :
 * @Table("order_line")
 * @Colocate(Order.class)
 * public record OrderLine(
 *     @ShardKey long customerId,
 *     @Id @ForeignKey(Order.class) long orderId,
 *     @Id @ForeignKey(Product.class) long productId) {}
 * }
 *
 * <p>A single node must be able to enforce it: the target is {@link Replicated}, or is in the same
 * group and has the same shard key. Nothing cascades.
 *
 * <p>On a component, the reference is that component, preceded by the shard key if the target is
 * sharded.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
@Repeatable(ForeignKey.List.class)
public @interface ForeignKey {
  /** The referenced entity. */
  Class<?> value();

  /**
   * On a type: the components that match the target's primary key, in its order; by default the
   * shard key. On a component: nothing.
   */
  String[] components() default {};

  /** Holds repeated annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
  @interface List {
    /** The annotations. */
    ForeignKey[] value();
  }
}
