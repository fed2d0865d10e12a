package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Reads the entities whose columns equal the parameters that are named after them.
 *
 * {@snippet :
 * @Find Optional<Order> get(long customerId, long id);
 * @Find List<Order> withStatus(long customerId, Status status);
 * }
 *
 * <p>The method's name means nothing. It is routed like any {@link Query}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Find {}
