/** What applications use: a {@link io.shardsmith.runtime.Database}, its settings and its errors. */
@NullMarked
package io.shardsmith.runtime;

import org.jspecify.annotations.NullMarked;
