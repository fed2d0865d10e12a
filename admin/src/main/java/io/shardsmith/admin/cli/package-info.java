/** The {@code shardsmith} command: its flags, and what it prints. */
@NullMarked
package io.shardsmith.admin.cli;

import org.jspecify.annotations.NullMarked;
