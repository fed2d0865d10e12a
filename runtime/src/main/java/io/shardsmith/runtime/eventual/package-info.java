/**
 * Eventual indexes.
 *
 * <p>A write only leaves a note in the outbox that some rows changed. A relay then reads those
 * rows, compares them with what was last sent for them, and sends the difference to the entries'
 * nodes. So a writer needs no picture of the row as it was, a note too many is harmless, and
 * building or mending an index is only a matter of writing notes.
 */
@NullMarked
package io.shardsmith.runtime.eventual;

import org.jspecify.annotations.NullMarked;
