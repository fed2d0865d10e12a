package io.shardsmith.admin.move;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.move.dialect.TokenSet;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.SchemaCreation;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One move between its two nodes: what they have recorded of it, and what all its steps need. */
record Site(AdminCluster cluster, Fence fence, UUID id, Move move) {
  /** The move cannot go on from what it has copied, and must be undone. */
  static final class Spoilt extends RuntimeException {
    private static final long serialVersionUID = 1;

    Spoilt(String reason) {
      super(reason);
    }
  }

  Node source() {
    return nodeOf(cluster, move.source());
  }

  Node target() {
    return nodeOf(cluster, move.target());
  }

  static Node nodeOf(AdminCluster cluster, int number) {
    return cluster.nodes().stream()
        .filter(node -> node.number() == number)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the cluster has no node-" + number));
  }

  Transfer at(Transfer.Stage stage) {
    return new Transfer(id, move.group(), move.source(), move.target(), stage, move.ranges(), 0);
  }

  Optional<Transfer.Stage> stageOn(Node node) {
    return recordOn(node).map(Transfer::stage);
  }

  private Optional<Transfer> recordOn(Node node) {
    return node.run(Transfer::readAll).stream()
        .filter(transfer -> transfer.id().equals(id))
        .findFirst();
  }

  static boolean owns(Node node, Move move) {
    List<Range<Integer>> own =
        node.run(MapStore::report).ranges().getOrDefault(move.group(), List.of()).stream()
            .filter(range -> range.owner() == node.number())
            .toList();
    return TokenSet.of(own).includes(TokenSet.of(move.ranges()));
  }

  void thaw() {
    fence.change(
        source(), session -> at(Transfer.Stage.FROZEN).advance(session, Transfer.Stage.SENDING));
  }

  /** Anyone may do this once the source has given, so it needs no fence. */
  void take() {
    recordOn(source())
        .filter(transfer -> transfer.stage() == Transfer.Stage.GIVEN)
        .ifPresent(given ->
            target()
                .use(session -> {
                  session.begin();
                  given.take(session);
                  session.commit();
                }));
  }

  Cargo cargoOn(Node node) {
    StoredModel model = cluster.catalog().run(StoredModel::read);
    return node.run(session -> Cargo.read(session, model, move.group()));
  }

  /** Keeps clients from adding a table, until the returned session is closed. */
  Session lockSchema() {
    return NamedLocks.take(cluster.catalog().endpoint(), SchemaCreation.LOCK);
  }

  void requireUnchanged(Cargo cargo) {
    for (Node node : List.of(source(), target())) {
      cargo.findDifference(cargoOn(node)).ifPresent(table -> stop(table, node));
    }
  }

  /** The part of {@link #requireUnchanged} that is quick, and that no lock can make sure of. */
  void requireSameColumns(Cargo cargo) {
    source().run(cargo::findDifferenceOn).ifPresent(table -> stop(table, source()));
  }

  void guard(Node node, Cargo cargo) {
    fence.guardsOn(node).install(move.group(), cargo.tables(), new OnlineDdl(cluster, node)::run);
  }

  String task(String step) {
    return move + ": " + step;
  }

  void report(String step) {
    cluster.progress().update(task(step), 0, 0);
  }

  private static void stop(String table, Node node) {
    throw new Spoilt("table " + table + " was changed on " + node.name());
  }
}
