package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a counter for optimistic locking.
 *
 * {@snippet :
 * public record Account(@Id @ShardKey long id, BigDecimal balance, @Version int version) {}
 * }
 *
 * <p>{@link Update} changes a row only if its version is still the entity's, and adds one to it.
 * The component is a {@code short}, {@code int} or {@code long}, or a box of one that is never
 * null.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Version {}
