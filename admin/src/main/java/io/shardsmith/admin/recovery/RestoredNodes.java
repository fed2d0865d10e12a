package io.shardsmith.admin.recovery;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.move.Reconciliation;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The nodes that are older copies of themselves, and the way to bring them back. */
public final class RestoredNodes {
  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final int MOST_PAUSES = 1200;

  private final AdminCluster cluster;
  private final Map<Integer, MapStore.Report> reports = new TreeMap<>();
  private final Map<Integer, Long> vintages = new HashMap<>();
  private final Members members;
  private final List<Node> restored;

  /** Asks every node, whether or not it is refused. */
  public RestoredNodes(AdminCluster cluster) {
    this.cluster = cluster;
    // The catalog last, since it is the first to have each replicated write.
    cluster.nodes().stream()
        .sorted(Comparator.comparing(node -> node.member().catalog()))
        .forEach(node -> reports.put(node.number(), node.run(MapStore::report)));
    members =
        reports.values().stream()
            .map(MapStore.Report::members)
            .max(Members.BY_VERSION)
            .orElseThrow();
    restored = cluster.nodes().stream().filter(this::isBehind).toList();
    restored.forEach(node -> vintages.put(node.number(), node.run(Vintage::of)));
  }

  public List<Node> nodes() {
    return restored;
  }

  /** Only if there are any. */
  public Ownership ownership() {
    return new Ownership(reports, vintages);
  }

  /** The node that has applied the most replicated writes, if the catalog has lost some. */
  public Optional<Node> aheadOfCatalog() {
    return cluster.nodes().stream()
        .filter(node -> state(node).replicated() > state(cluster.catalog()).replicated())
        .max(Comparator.comparingLong(node -> state(node).replicated()));
  }

  /** Keeps them refused until they are admitted, whatever the reason that they were found for. */
  public void shutOut() {
    restored.forEach(node -> node.use(Vintage::keep));
    Members next =
        members.withEach(member ->
            restored.stream()
                .filter(node -> node.number() == member.number())
                .map(node -> Epochs.pastEveryCopy(member, state(node)))
                .findFirst()
                .orElse(member));
    cluster.nodes().forEach(node -> node.use(session -> Epochs.store(session, next)));
  }

  /** Gives every node the true map, and the restored ones the indexes that were built since. */
  public void reconcile(StoredModel model) {
    Ownership ownership = ownership();
    restored.forEach(node -> node.use(session -> learnIndexes(session, model)));
    var reconciliation = new Reconciliation(cluster, model);
    for (Node node : cluster.nodes()) {
      reconciliation.settle(
          node, ownership.map(), ownership.outdated(node.number()), restored.contains(node));
    }
  }

  /** Lets clients use them again, and returns once this command can. */
  public void admit() {
    for (Node node : restored) {
      node.use(session -> {
        session.begin();
        Epochs.admit(session, Members.read(session).find(node.number()).orElseThrow());
        session.commit();
      });
      node.use(Vintage::forget);
    }
    for (int i = 0; i < MOST_PAUSES && !cluster.nodes().stream().allMatch(Node::isReachable); i++) {
      cluster.pause(PAUSE);
    }
    cluster.refresh();
  }

  private void learnIndexes(Session session, StoredModel model) {
    List<IndexState> known = IndexState.readAll(session);
    Optional<Node> current =
        cluster.nodes().stream().filter(it -> !restored.contains(it)).findAny();
    for (IndexState state : current.map(it -> report(it).indexes()).orElse(known)) {
      if (!known.contains(state)) {
        GlobalIndex index = model.index(state.name());
        if (!NodeSchema.read(session).tables().containsKey(SystemTables.entryTableOf(index))) {
          SystemTables.createEntryTable(session, index);
        }
        state.store(session);
      }
    }
  }

  private boolean isBehind(Node node) {
    return new Witnesses(
            members.find(node.number()).orElseThrow(),
            cluster.nodes().stream().filter(it -> !it.equals(node)).map(this::report).toList(),
            state(node).moving()
                && cluster.catalog().run(it -> Reconciliation.isOnAgenda(it, node.number())))
        .contradict(report(node));
  }

  private NodeState state(Node node) {
    return report(node).state();
  }

  private MapStore.Report report(Node node) {
    return requireNonNull(reports.get(node.number()));
  }
}
