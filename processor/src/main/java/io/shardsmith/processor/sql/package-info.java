/** Reads SQL text into a sealed model whose every node knows its place in the text. */
@NullMarked
package io.shardsmith.processor.sql;

import org.jspecify.annotations.NullMarked;
