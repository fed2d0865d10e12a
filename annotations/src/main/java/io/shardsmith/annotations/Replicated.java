package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a whole copy of a table on every node, so that it joins with anything.
 *
 * {@snippet :
 * @Table("product")
 * @Replicated
 * public record Product(@Id long id, String name) {}
 * }
 *
 * <p>Every write goes to every node, so this suits small tables that seldom change.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Replicated {}
