/** A small shop. {@link io.shardsmith.sample.Tour} runs it; the model is in {@code shop}. */
@NullMarked
package io.shardsmith.sample;

import org.jspecify.annotations.NullMarked;
