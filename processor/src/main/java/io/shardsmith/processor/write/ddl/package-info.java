/** Renders the DDL and the entity statements for each dialect, with jOOQ. */
@NullMarked
package io.shardsmith.processor.write.ddl;

import org.jspecify.annotations.NullMarked;
