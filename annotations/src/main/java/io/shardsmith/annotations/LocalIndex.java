package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an ordinary index, on each node.
 *
 * {@snippet :
 * @Table("orders")
 * @LocalIndex({"customerId", "placedAt desc"})
 * @LocalIndex(value = "customerId", unique = true, where = "status = 'CART'")
 * public record Order(
 *     @ShardKey long customerId, @Id long id, @LocalIndex Status status, Instant placedAt) {}
 * }
 *
 * <p>It speeds up a query on a node, and does not say which node to ask: that takes a {@link
 * GlobalIndex}. It changes nothing about its columns.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
@Repeatable(LocalIndex.List.class)
public @interface LocalIndex {
  /**
   * On a type: the components or extra columns, each optionally followed by {@code desc}. On a
   * component: nothing.
   */
  String[] value() default {};

  /**
   * Whether two rows may not have the same values. On a sharded table the index must then hold the
   * whole shard key, since no node sees the others' rows.
   */
  boolean unique() default false;

  /** A SQL condition on the table's columns. Only rows that meet it are indexed. */
  String where() default "";

  /** The index's name, by default made from the table's and the columns'. */
  String name() default "";

  /** Holds repeated annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
  @interface List {
    /** The annotations. */
    LocalIndex[] value();
  }
}
