/** Looks up the names of a statement in the schema and the method, and infers its types. */
@NullMarked
package io.shardsmith.processor.check.resolve;

import org.jspecify.annotations.NullMarked;
