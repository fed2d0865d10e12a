/**
 * What the other stages agree on: the relational schema, and findings about it. Plain values, with
 * no compiler, parser or code-generator types. The names of tables and columns are in lower case.
 */
@NullMarked
package io.shardsmith.processor.model;

import org.jspecify.annotations.NullMarked;
