/** Writes the classes that describe a database to the runtime: tables, indexes and its root. */
@NullMarked
package io.shardsmith.processor.write.schema;

import org.jspecify.annotations.NullMarked;
