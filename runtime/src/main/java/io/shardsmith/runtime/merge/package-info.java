/**
 * Makes one database's answer from the rows of several nodes. Java compares and adds only where
 * that is exact; everything else is sent back to one node.
 */
@NullMarked
package io.shardsmith.runtime.merge;

import org.jspecify.annotations.NullMarked;
