package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the component that decides which node holds a row.
 *
 * {@snippet :
 * public record Order(@ShardKey long customerId, @Id long id, Status status) {}
 * }
 *
 * <p>Several make a composite key, in declaration order. A key is part of the row's identity and
 * never changes. It cannot be nullable, a boolean, an enum or a floating-point number. Text keys
 * compare byte for byte.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface ShardKey {}
