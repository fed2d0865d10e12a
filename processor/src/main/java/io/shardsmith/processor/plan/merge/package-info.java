/**
 * Decides how the rows of several nodes become the answer of one database, and writes the
 * statements that this takes. A query is sent whole where it can be, in parts where it must be, and
 * is refused where neither is exact.
 */
@NullMarked
package io.shardsmith.processor.plan.merge;

import org.jspecify.annotations.NullMarked;
