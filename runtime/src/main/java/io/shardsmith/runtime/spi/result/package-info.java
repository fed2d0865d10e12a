/** Results that are made after their rows have been read: those with children, and cached ones. */
@NullMarked
package io.shardsmith.runtime.spi.result;

import org.jspecify.annotations.NullMarked;
