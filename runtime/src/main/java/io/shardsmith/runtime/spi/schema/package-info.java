/** The model as generated code describes it: tables, their groups and their indexes. */
@NullMarked
package io.shardsmith.runtime.spi.schema;

import org.jspecify.annotations.NullMarked;
