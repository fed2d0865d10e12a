package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Allows a method to visit every shard, and to move a bounded number of rows between nodes.
 *
 * {@snippet :
 * @CrossShardJoin
 * @Query("""
 *     select o.id, s.name from orders o join seller s on s.id = o.seller_id
 *     where o.customer_id = :customerId""")
 * List<OrderSeller> sellers(long customerId);
 * }
 *
 * <p>Without it, a join between groups does not compile.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface CrossShardJoin {}
