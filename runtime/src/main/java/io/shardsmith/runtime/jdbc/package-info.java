/** Statements and rows on one connection to one node. */
@NullMarked
package io.shardsmith.runtime.jdbc;

import org.jspecify.annotations.NullMarked;
