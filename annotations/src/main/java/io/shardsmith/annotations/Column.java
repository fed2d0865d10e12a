package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * States the details of a column.
 *
 * {@snippet :
 * public record Product(
 *     @Id long id,
 *     @Column(name = "title", length = 200) String name,
 *     @Column(precision = 12, scale = 2, defaultValue = "0") BigDecimal price) {}
 * }
 *
 * <p>A value that does not fit is an error. It is never rounded or cut.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Column {
  /** The column's name, by default the component's in snake_case. Case does not matter. */
  String name() default "";

  /**
   * The most characters of text, or bytes of a {@code byte[]}. By default there is no limit, except
   * 255 for keys, ids and the terms of global indexes.
   */
  int length() default 0;

  /** The digits of a decimal. By default, as many as the database can hold. */
  int precision() default 0;

  /** How many of those digits follow the point. Needs a {@link #precision}. */
  int scale() default 0;

  /** A SQL expression for inserts that omit the column, such as {@code "'NEW'"}. */
  String defaultValue() default "";

  /** The SQL type on PostgreSQL, in place of the usual one. */
  String postgresql() default "";

  /** The SQL type on MariaDB, in place of the usual one. */
  String mariadb() default "";

  /** The SQL type on H2, in place of the usual one. */
  String h2() default "";
}
