package io.shardsmith.runtime.load;

import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Leaves a client's reports on its nodes in turn, so that they burden and depend on none. An idle
 * or closed client takes its reports back, since they hold keys.
 */
final class LoadReporter {
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final Cluster cluster;
  private final UUID client = UUID.randomUUID();
  private final Set<Node> holders = new HashSet<>();
  private long serial = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
  private boolean closed;

  LoadReporter(Cluster cluster) {
    this.cluster = cluster;
  }

  synchronized void report(LoadReport load) {
    if (closed || load.isEmpty()) {
      takeBack();
      return;
    }
    List<Node> nodes = cluster.map().nodes().stream().filter(Node::isReachable).toList();
    if (nodes.isEmpty()) {
      return;
    }
    Node node = nodes.get(Math.floorMod(++serial, nodes.size()));
    holders.add(node);
    try (Session session = node.endpoint().borrowForUpkeep(Watch.NONE.within(PATIENCE))) {
      new StoredReport(client, serial, load).insert(session);
    } catch (NodeUnavailableException | DeadlineExceededException _) {
      // The next report goes to another node, while the last one still counts.
    }
  }

  synchronized void close() {
    closed = true;
    takeBack();
  }

  private void takeBack() {
    Watch watch = Watch.NONE.within(PATIENCE);
    for (Node node : holders.stream().filter(Node::isReachable).toList()) {
      try (Session session = node.endpoint().borrowForUpkeep(watch)) {
        StoredReport.deleteAllOf(session, client);
      } catch (ShardsmithException | IllegalStateException _) {
        // It is down, or has just left. The next client to report there deletes them.
      }
    }
    holders.clear();
  }
}
