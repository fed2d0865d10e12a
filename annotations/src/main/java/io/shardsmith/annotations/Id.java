package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a part of a row's identity.
 *
 * {@snippet :
 * public record Order(@ShardKey long customerId, @Id long id, Status status) {}
 * }
 *
 * <p>The primary key is the {@link ShardKey} components, followed by the other {@code @Id}
 * components. So above, two customers may each have an order with the same id.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Id {}
