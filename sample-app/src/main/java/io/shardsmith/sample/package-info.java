/**
 * A small shop. Start reading in {@code shop}; {@link io.shardsmith.sample.Application} runs it.
 */
@NullMarked
package io.shardsmith.sample;

import org.jspecify.annotations.NullMarked;
