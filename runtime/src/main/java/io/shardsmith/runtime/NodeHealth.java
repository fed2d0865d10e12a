package io.shardsmith.runtime;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What one client knows of a node.
 *
 * @param up whether it answered when the client last asked, which it does at least every 2 seconds
 * @param pool the connections that calls use; empty for a data source that is not HikariCP's
 */
public record NodeHealth(String node, boolean up, Optional<Pool> pool, List<Replica> replicas) {
  /**
   * How busy a node's connections are.
   *
   * @param waiting the threads that wait for a connection
   */
  public record Pool(int active, int idle, int waiting, int max) {}

  /**
   * One of a node's read replicas.
   *
   * @param lag how far it is behind its primary at most; empty while it cannot be read from
   */
  public record Replica(String name, Optional<Duration> lag) {}
}
