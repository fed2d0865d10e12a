/**
 * Letters that are stored in their sender's transaction, and applied exactly once in their
 * receiver's.
 *
 * <p>A relay inserts a letter's receipt, confirms that the letter still exists, and applies it, all
 * in one transaction on the receiver's node. Then it deletes the letter, and only then the receipt.
 * So a second relay, however long it was paused, meets the receipt or misses the letter. Leases and
 * due times only save work: nothing here is made safe by a clock.
 */
@NullMarked
package io.shardsmith.runtime.outbox;

import org.jspecify.annotations.NullMarked;
