/** Runs the application's Flyway migrations on every node. */
@NullMarked
package io.shardsmith.admin.migrate;

import org.jspecify.annotations.NullMarked;
