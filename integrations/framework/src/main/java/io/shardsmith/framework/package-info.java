/** Opens a database from named properties, so that they mean the same in every framework. */
@NullMarked
package io.shardsmith.framework;

import org.jspecify.annotations.NullMarked;
