package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Replaces the rows of one entity or a collection.
 *
 * {@snippet :
 * @Update void save(Order order);
 * @Update Account save(Account account); // returns it with its new version
 * }
 *
 * <p>It throws if a row is missing, or if its {@link Version} is stale.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Update {}
