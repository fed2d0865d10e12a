package io.shardsmith.runtime;

/**
 * A transaction touched a second shard key, or every shard. It is thrown on every layout, so that
 * code which passes on one node still passes after any resharding.
 */
public final class CrossShardException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public CrossShardException(String message) {
    super(message, null);
  }
}
