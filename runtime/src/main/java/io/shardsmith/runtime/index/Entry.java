package io.shardsmith.runtime.index;

import java.util.UUID;

/**
 * A stored posting.
 *
 * @param stamp the last transaction that claimed it
 */
public record Entry(Posting posting, UUID stamp) {}
