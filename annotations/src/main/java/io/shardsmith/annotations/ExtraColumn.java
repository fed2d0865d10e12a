package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a column that is in the table and not in the record.
 *
 * {@snippet :
 * @Table("article")
 * @ExtraColumn(name = "created_at", type = Instant.class, nullable = false,
 *     column = @Column(defaultValue = "current_timestamp(6)"))
 * public record Article(@Id @ShardKey long id, String body) {}
 * }
 *
 * <p>Queries can name it. {@code *} leaves it out, and entity writes leave it alone, so it is
 * nullable or has a default.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(ExtraColumn.List.class)
public @interface ExtraColumn {
  /** The column's name. */
  String name();

  /** The Java type that a component for this column would have. */
  Class<?> type();

  /** Whether the column can hold null. */
  boolean nullable() default true;

  /** Its length, default, vendor types and so on. */
  Column column() default @Column;

  /** Holds repeated annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The annotations. */
    ExtraColumn[] value();
  }
}
