package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.jdbc.Endpoint;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The client's node for each member. A node keeps one database for life, so that one database never
 * confirms what another has answered. Until a member is connected, an absent node stands in for it.
 */
final class Roster {
  private final Endpoints endpoints;
  private final Membership membership;
  private final UUID cluster;
  private final Map<Integer, Node> nodes = new TreeMap<>();
  private final Map<Node, CompletableFuture<Boolean>> connecting = new HashMap<>();
  private Members members = new Members(0, List.of());

  /** Refuses a member that is wrong, and starts without one that is down. */
  Roster(Endpoints endpoints, Membership membership, Membership.Found found) {
    this.endpoints = endpoints;
    this.membership = membership;
    this.cluster = found.cluster();
    change(found.members());
    List<CompletableFuture<Boolean>> attempts = active().stream().map(this::connect).toList();
    Attempts.await(attempts, endpoints.grace());
    attempts.forEach(Attempts::requireAtWorstAnOutage);
  }

  synchronized Members members() {
    return members;
  }

  synchronized Optional<Node> node(int number) {
    return Optional.ofNullable(nodes.get(number));
  }

  /** In the order of their numbers. */
  synchronized List<Node> active() {
    return nodes.values().stream().filter(node -> node.member().isActive()).toList();
  }

  /** Takes on a later version, and says whether this is one. */
  boolean follow(Members heard) {
    if (heard.version() <= members().version()) {
      return false;
    }
    List<Node> before = active();
    change(heard);
    // One that was absent before is down, and is not waited for again.
    Attempts.await(
        active().stream().filter(node -> !before.contains(node)).map(this::connect).toList(),
        endpoints.grace());
    return true;
  }

  /** Starts to connect an absent node, unless that is under way. Says whether it has been. */
  synchronized CompletableFuture<Boolean> connect(Node node) {
    if (node.isConnected()) {
      return CompletableFuture.completedFuture(true);
    }
    CompletableFuture<Boolean> attempt = connecting.get(node);
    if (attempt == null || attempt.isDone()) {
      if (attempt != null) {
        endpoints.retryGiven();
      }
      attempt = Attempts.start(() -> attach(node));
      connecting.put(node, attempt);
    }
    return attempt;
  }

  /** A node that fails as this one does now, and is never reached. */
  Node standInFor(Node node) {
    return new Node(
        node.member(),
        members(),
        endpoints.absent(
            node.member(),
            () -> {
              node.endpoint().gate().check();
              return unreachable(node.member(), null);
            }));
  }

  private synchronized void change(Members heard) {
    members = heard;
    for (Member member : heard.all()) {
      Node known = nodes.get(member.number());
      if (member.state() == Member.State.REMOVED) {
        nodes.remove(member.number());
      } else if (known == null || hasMoved(known, member)) {
        Endpoint absent = endpoints.absent(member, () -> unreachable(member, null));
        nodes.put(member.number(), new Node(member, heard, absent));
        if (known != null) {
          known.endpoint().gate().shut(() -> unreachable(member, null));
          known.endpoint().gate().cutOff();
          endpoints.discard(known.endpoint());
        }
      } else {
        known.update(member, heard);
      }
    }
  }

  private boolean hasMoved(Node known, Member member) {
    return !known.member().address().equals(member.address()) && endpoints.canFind();
  }

  private boolean attach(Node absent) {
    Endpoint endpoint;
    try {
      endpoint = membership.locate(absent.member(), cluster);
    } catch (ShardsmithException e) {
      absent.endpoint().gate().shut(again(e, absent.member()));
      throw e;
    }
    synchronized (this) {
      connecting.remove(absent);
      return nodes.replace(absent.number(), absent, new Node(absent.member(), members, endpoint));
    }
  }

  private static Supplier<ShardsmithException> again(ShardsmithException failure, Member member) {
    return failure instanceof ClusterException
        ? () -> new ClusterException(String.valueOf(failure.getMessage()))
        : () ->
            unreachable(member, failure.getCause() instanceof SQLException cause ? cause : null);
  }

  private static ShardsmithException unreachable(Member member, @Nullable SQLException cause) {
    return new NodeUnavailableException(
        "could not connect to " + member.address(), member.name(), cause);
  }
}
