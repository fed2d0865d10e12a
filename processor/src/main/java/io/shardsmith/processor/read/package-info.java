/** Turns the compiler's elements into the model, and reports findings at those elements. */
@NullMarked
package io.shardsmith.processor.read;

import org.jspecify.annotations.NullMarked;
