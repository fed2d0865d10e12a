/** Stored values: what fits a column, and their stored encodings. Nothing here does I/O. */
@NullMarked
package io.shardsmith.runtime.value;

import org.jspecify.annotations.NullMarked;
