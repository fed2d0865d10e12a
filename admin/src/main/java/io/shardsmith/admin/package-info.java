/**
 * What the {@code shardsmith} command does, as a library. Start at {@link
 * io.shardsmith.admin.Admin}.
 */
@NullMarked
package io.shardsmith.admin;

import org.jspecify.annotations.NullMarked;
