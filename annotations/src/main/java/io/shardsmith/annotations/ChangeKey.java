package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a row another shard key, together with the rows that belong to it, all or nothing.
 *
 * {@snippet :
 * @ChangeKey Order transfer(Order order, long newCustomerId);
 * }
 *
 * <p>The method takes the entity, which only says which row, then each part of the new key. It
 * returns {@code void}, or the row as it is now stored.
 *
 * <p>A group's root whose identity is its key takes every row of that key along. Any other row
 * takes those that refer to it through a {@link ForeignKey}, and theirs in turn.
 *
 * <p>It is a distributed transaction of its own, and cannot be called inside another transaction.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface ChangeKey {}
