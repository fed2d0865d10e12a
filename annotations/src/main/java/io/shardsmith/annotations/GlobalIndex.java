package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an index across all nodes, so that a query can find rows without their shard key.
 *
 * {@snippet :
 * @Table("customer")
 * @GlobalIndex({"country", "phone"})
 * public record Customer(@Id @ShardKey long id, @GlobalIndex(unique = true) String email,
 *     String country, @Nullable String phone) {}
 * }
 *
 * <p>The indexed value is a <em>term</em>; null is not one. A query that fixes the whole term reads
 * the index, then only the nodes that it names. Text terms compare byte for byte, unless {@link
 * #ignoreCase} is set.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
@Repeatable(GlobalIndex.List.class)
public @interface GlobalIndex {
  /** On a type: the components of the term. On a component: nothing. */
  String[] value() default {};

  /** Whether a term may belong to only one row, on any node. */
  boolean unique() default false;

  /**
   * Whether text that differs only in case is the same term. Rows keep their text as it was given.
   * {@link Find}, and {@code lower(email) = lower(:email)} in a query, then ignore case too.
   */
  boolean ignoreCase() default false;

  /**
   * Whether the index follows its rows a moment after they commit, so that a write visits only its
   * own node. It cannot be unique, and only methods marked {@link Eventual} read it.
   */
  boolean eventual() default false;

  /**
   * The components that an eventual index copies beside its term and the primary key. A read of
   * only such columns visits one node.
   */
  String[] covers() default {};

  /** The index's name, by default made from the table's and the columns'. */
  String name() default "";

  /** Holds repeated annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
  @interface List {
    /** The annotations. */
    GlobalIndex[] value();
  }
}
