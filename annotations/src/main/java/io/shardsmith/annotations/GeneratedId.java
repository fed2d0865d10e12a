package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives an entity an id that is unique in the cluster, when it is inserted without one.
 *
 * {@snippet :
 * public record Customer(@ShardKey @GeneratedId long id, String name) {}
 *
 * public record Order(@ShardKey long customerId, @Id @GeneratedId(routed = true) @Nullable UUID id) {}
 * }
 *
 * <p>The component is an {@link Id} or a {@link ShardKey}, and is stored as a {@code long} or a
 * {@code UUID}, which is of version 7 unless it is routed. Zero, the nil UUID and null mean that it
 * has no value yet. An {@link Insert} or {@link Upsert} that returns its entity returns it with the
 * id.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface GeneratedId {
  /**
   * Whether the UUID says where its row is, so that a query by this id alone visits one node. Such
   * an id belongs to one shard key for good.
   */
  boolean routed() default false;
}
