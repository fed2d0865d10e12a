package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets an operator spread the rows of one hot key over several nodes, with the {@code salt}
 * command.
 *
 * {@snippet :
 * @Table
 * @Saltable
 * public record Reaction(@ShardKey long postId, @Id long userId, String emoji) {}
 * }
 *
 * <p>Each row has one of 256 sub-keys, taken from its {@link Id} components. A read by the key
 * alone visits one node until that key is salted, and then merges the rows of several.
 *
 * <p>Only rows with the same key and id are sure to stay together, so those two stand wherever the
 * shard key is needed to prove that: in a transaction, a lock, a join, a local unique index and the
 * shard key of a colocated entity. That holds whether or not any key is salted, so salting one
 * breaks no code. It cannot be added or removed once the table exists.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Saltable {}
