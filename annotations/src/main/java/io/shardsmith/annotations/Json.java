package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks text as JSON.
 *
 * {@snippet :
 * public record Profile(@Id @ShardKey long id, @Json String settings) {}
 * }
 *
 * <p>The column is {@code jsonb} on PostgreSQL, {@code json} on MariaDB and text on H2. The Java
 * type is {@code String}, or any type that is stored as one, such as through a {@link Converter}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
public @interface Json {}
