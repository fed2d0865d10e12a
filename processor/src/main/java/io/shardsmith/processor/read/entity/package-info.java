/** Reads a database's entities, and reports each broken rule where it was written. */
@NullMarked
package io.shardsmith.processor.read.entity;

import org.jspecify.annotations.NullMarked;
