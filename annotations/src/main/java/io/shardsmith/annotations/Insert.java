package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Inserts one entity or a collection.
 *
 * {@snippet :
 * @Insert void add(Order order);
 * @Insert void addAll(List<Order> orders);
 * }
 *
 * <p>A collection may span keys. It runs as one transaction on each node, and commits only when all
 * have succeeded. A taken unique value throws {@code DuplicateKeyException}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Insert {}
