package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Allows a method to visit every shard.
 *
 * {@snippet :
 * @ScatterGather
 * @Query("select status, count(*) as orders from orders group by status")
 * List<StatusCount> counts();
 * }
 *
 * <p>Without it such a method does not compile. The parts are merged into the answer that one
 * database would give, but no read is a snapshot across nodes.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface ScatterGather {}
