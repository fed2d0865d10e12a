package io.shardsmith.admin.recovery;

import io.shardsmith.admin.Replacement;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.Reconciliation;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Points the cluster at another database for one node: a promoted replica, or a new address. */
public final class NodeReplacement implements AutoCloseable {
  private final AdminCluster cluster;
  private final Node old;
  private final Endpoint fresh;

  /** Connects to the new database, and changes nothing yet. */
  public NodeReplacement(AdminCluster cluster, String name, String url) {
    this.cluster = cluster;
    this.old =
        cluster.nodes().stream()
            .filter(node -> node.name().equalsIgnoreCase(name.strip()))
            .findFirst()
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "there is no such node; the nodes are "
                        + String.join(", ", cluster.nodes().stream().map(Node::name).toList())));
    this.fresh = cluster.connect("the new database", url);
  }

  /** Says what {@link #run} would do, or throws its refusal. */
  public Replacement check() {
    List<MapStore.Report> others =
        others().stream().map(node -> node.run(MapStore::report)).toList();
    try (Session session = fresh.borrow(Watch.NONE)) {
      requireThatNode(session);
      if (isReadOnly(session)) {
        throw refusal("is read-only; promote it first");
      }
      requireOldIsOutOfService();
      boolean mayBeMoving = others.size() < cluster.nodes().size() - 1 || isOnAgenda(session);
      var witnesses = new Witnesses(old.member(), others, mayBeMoving);
      MapStore.Report copy = MapStore.report(session);
      return new Replacement(
          old.name(), old.member().address(), fresh.address(), witnesses.contradict(copy));
    }
  }

  /** From now on every other copy of the node is refused, so the old primary cannot come back. */
  public Replacement run(@Nullable String directUrl) {
    check();
    try (var _ = cluster.takeTurnOn(old.member().catalog() ? fresh : cluster.catalog().endpoint());
        Session session = fresh.borrow(Watch.NONE)) {
      Replacement replacement = check();
      Members known =
          Stream.concat(
                  others().stream().map(node -> node.run(Members::read)),
                  Stream.of(Members.read(session), cluster.map().members()))
              .max(Members.BY_VERSION)
              .orElseThrow();
      Member member =
          Epochs.pastEveryCopy(known.find(old.number()).orElseThrow(), MapStore.state(session))
              .withAddresses(
                  fresh.address(),
                  directUrl == null ? null : cluster.vendor().addressOf(directUrl));
      Members members = known.with(member);
      if (replacement.needsRepair()) {
        Vintage.keep(session);
      }
      session.begin();
      members.store(session);
      if (!replacement.needsRepair()) {
        Epochs.admit(session, member);
      }
      session.commit();
      Parallel.forEach(others(), node -> node.use(it -> Epochs.store(it, members)));
      cluster.refresh();
      return replacement;
    }
  }

  @Override
  public void close() {
    fresh.close();
  }

  /** Those that are down learn nothing now. Clients go by the highest version that any node has. */
  private List<Node> others() {
    return cluster.nodes().stream()
        .filter(node -> node.number() != old.number() && node.isReachable())
        .toList();
  }

  private boolean isOnAgenda(Session copy) {
    return old.member().catalog()
        ? Reconciliation.isOnAgenda(copy, old.number())
        : cluster.catalog().run(catalog -> Reconciliation.isOnAgenda(catalog, old.number()));
  }

  private void requireThatNode(Session session) {
    NodeState state =
        (SystemTables.existIn(session) ? MapStore.findState(session) : Optional.<NodeState>empty())
            .orElseThrow(
                () -> refusal("is no copy of any node; for an empty database, use add-node"));
    if (!state.instance().equals(old.instance())) {
      throw refusal(
          cluster.map().members().all().stream()
              .filter(member -> member.instance().equals(state.instance()))
              .map(member -> "is " + member.name() + ", not " + old.name())
              .findFirst()
              .orElse("belongs to another cluster"));
    }
  }

  /** Two writable copies would each take writes until every client had heard of the change. */
  private void requireOldIsOutOfService() {
    if (old.isReachable()
        && !old.run(NodeReplacement::isReadOnly)
        && !NamedLocks.reachSameDatabase(fresh, old.endpoint())) {
      throw refusal(
          "is a copy of %s, which still takes writes at %s; stop that database first"
              .formatted(old.name(), old.endpoint().address()));
    }
  }

  private static boolean isReadOnly(Session session) {
    String query =
        switch (session.vendor().dialect()) {
          case POSTGRESQL -> "select current_setting('transaction_read_only') = 'on'";
          case MARIADB -> "select concat(@@read_only) not in ('0', 'OFF')";
          case H2 -> "select readonly()";
        };
    return session.list(BoundSql.system(query), row -> row.getBoolean(1)).getFirst();
  }

  private ClusterException refusal(String problem) {
    return new ClusterException(fresh.address() + " " + problem);
  }
}
