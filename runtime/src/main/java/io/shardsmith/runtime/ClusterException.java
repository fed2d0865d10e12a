package io.shardsmith.runtime;

/** The nodes are not one cluster, or their schema does not fit the model. */
public final class ClusterException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public ClusterException(String message) {
    super(message, null);
  }
}
