package io.shardsmith.runtime.cluster;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Connects to one member and renews its lease, until it has left. It waits for nothing else, since
 * it is what ends the waits for a node that hangs.
 */
final class NodeKeeper {
  private static final Duration RENEWAL = Node.LEASE.dividedBy(3);
  private static final Duration WHILE_DOWN = Duration.ofMillis(200);

  private final Roster roster;
  private final Consumer<Node> onRemoval;
  private Node node;
  private boolean gone;

  NodeKeeper(Roster roster, Node node, Consumer<Node> onRemoval) {
    this.roster = roster;
    this.node = node;
    this.onRemoval = onRemoval;
  }

  void start(Background background) {
    background.repeat("the lease from " + node.name(), this::nextPause, this::look);
  }

  private Optional<Duration> nextPause() {
    return gone ? Optional.empty() : Optional.of(node.isReachable() ? RENEWAL : WHILE_DOWN);
  }

  private void look() {
    Optional<Node> current = roster.node(node.number());
    node = current.orElse(node);
    // A stream that began before a node's last move may still be reading from it.
    if (current.isEmpty() && node.endpoint().gate().isEmpty()) {
      gone = true;
      onRemoval.accept(node);
    } else if (node.isConnected()) {
      node.takePulse();
    } else {
      Attempts.await(List.of(roster.connect(node)), RENEWAL);
    }
  }
}
