/**
 * Makes each {@code @ShardedDatabase} and its repositories Micronaut beans. With this package on
 * the class path, Shardsmith's processor writes their factory.
 */
@NullMarked
package io.shardsmith.micronaut;

import org.jspecify.annotations.NullMarked;
