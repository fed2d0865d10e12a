package io.shardsmith.runtime.readreplica;

/** A replica's answer does not count, so the call must start again on the primaries. */
final class ReplicaFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ReplicaFailedException() {
    super(null, null, false, false);
  }
}
