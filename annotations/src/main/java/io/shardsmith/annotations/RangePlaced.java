package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Places a group's rows in the order of their keys instead of by their hash, so that {@code
 * between} and inequalities on the key visit only the nodes that overlap.
 *
 * {@snippet :
 * @Table
 * @RangePlaced(splitAt = {"20000", "50000", "80000"})
 * public record Address(@ShardKey int postcode, @Id long id, String street) {}
 * }
 *
 * <p>It goes on the root of the group, and holds for every entity that is colocated with it. The
 * key is one integer, date or time, or a decimal of up to 18 digits. It cannot be added or removed
 * once the table exists.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface RangePlaced {
  /**
   * The keys at which a new range starts when the group is created, ascending; dates and times are
   * in ISO 8601. Without them the group starts on one node, until {@code rebalance} spreads it.
   */
  String[] splitAt() default {};
}
