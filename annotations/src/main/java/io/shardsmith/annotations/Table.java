package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record an entity.
 *
 * {@snippet :
 * @Table("customer")
 * public record Customer(@Id @ShardKey long id, String name, @Nullable String phone) {}
 * }
 *
 * <p>Each component is a snake_case column, {@code not null} unless it has JSpecify's
 * {@code @Nullable}. An entity has a {@link ShardKey} or is {@link Replicated}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Table {
  /** The table's name, by default the record's in snake_case. Case does not matter. */
  String value() default "";
}
