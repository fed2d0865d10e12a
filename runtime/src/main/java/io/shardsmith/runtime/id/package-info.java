/** Generated ids, which need no configuration and trust no clock. */
@NullMarked
package io.shardsmith.runtime.id;

import org.jspecify.annotations.NullMarked;
