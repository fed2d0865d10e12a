package io.shardsmith.admin.build;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Key;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.EpochChange;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.IndexState.Stage;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One index's state on every node. A command signs the state before it works, and each change needs
 * that signature, so a command that was paused and lost its turn cannot undo its successor's work.
 */
final class Stages {
  private static final String UPDATE = "update shardsmith_global_index set ";

  private final AdminCluster cluster;
  private final GlobalIndex index;
  private final UUID builder = UUID.randomUUID();

  /** The last shard key that has been filled on a node, and how many rows that was. */
  record Bookmark(Key key, long rows) {}

  Stages(AdminCluster cluster, GlobalIndex index) {
    this.cluster = cluster;
    this.index = index;
  }

  GlobalIndex index() {
    return index;
  }

  /** The stage of the node that is furthest behind, or none if some node has no state. */
  Optional<Stage> earliest() {
    List<Stage> stages =
        Parallel.map(cluster.nodes(), node -> node.run(IndexState::readAll)).stream()
            .flatMap(List::stream)
            .filter(state -> state.name().equals(index.name()))
            .map(IndexState::stage)
            .toList();
    return stages.size() < cluster.nodes().size()
        ? Optional.empty()
        : Optional.of(Collections.min(stages));
  }

  /** Starts the index. No client has it yet, so no running transaction need roll back. */
  void announce() {
    changeEachNode(EpochChange.NOTICE, IndexState.of(index, Stage.ANNOUNCED, true)::store);
  }

  /** Takes it back to the start, and ends the transactions that may rely on its entries. */
  void withdraw() {
    changeEachNode(EpochChange.ALL, IndexState.of(index, Stage.ANNOUNCED, true)::store);
  }

  void remove() {
    changeEachNode(
        EpochChange.ALL, session -> session.update(named("delete from shardsmith_global_index")));
  }

  void takeOver() {
    cluster
        .nodes()
        .forEach(
            node -> node.use(session -> session.update(named(UPDATE + "builder = ?", builder))));
  }

  void advanceTo(Stage stage) {
    BoundSql update = named(UPDATE + "stage = ?, filled_to = null, filled_rows = 0", stage.name());
    if (stage == Stage.READY) {
      changeEachNode(EpochChange.NOTICE, session -> updateAsBuilder(session, update));
    } else {
      // Running clients treat the earlier stages alike, and need not be disturbed.
      cluster.nodes().forEach(node -> node.use(session -> updateAsBuilder(session, update)));
    }
  }

  /** Grows for as long as some client that lacks the index is running. */
  long objections() {
    BoundSql select = named("select objections from shardsmith_global_index");
    return cluster.catalog().run(session -> session.list(select, row -> row.getLong(1))).getFirst();
  }

  /** One from an earlier epoch is ignored, since rows may have moved in behind it. */
  Optional<Bookmark> bookmark(Node node) {
    BoundSql select =
        named("select filled_to, filled_rows from shardsmith_global_index, shardsmith_node")
            .followedBy(BoundSql.system(" and filled_to is not null and filled_epoch = epoch"));
    return node
        .run(session ->
            session.list(
                select,
                row ->
                    new Bookmark(
                        Key.decode(row.getBytes(1), index.table().shardKey()), row.getLong(2))))
        .stream()
        .findFirst();
  }

  void save(Node node, Bookmark bookmark) {
    BoundSql update =
        named(
            UPDATE
                + "filled_to = ?, filled_rows = ?, filled_epoch = (select epoch from shardsmith_node)",
            bookmark.key().encode(),
            bookmark.rows());
    node.use(session -> updateAsBuilder(session, update));
  }

  /** The catalog goes first, since clients read it when they start. */
  private void changeEachNode(EpochChange reach, Consumer<Session> change) {
    for (Node node :
        Stream.concat(Stream.of(cluster.catalog()), cluster.nodes().stream()).distinct().toList()) {
      node.use(session -> {
        session.begin();
        change.accept(session);
        MapStore.raiseEpoch(session, reach);
        session.commit();
      });
    }
    cluster.refresh();
  }

  private void updateAsBuilder(Session session, BoundSql update) {
    if (session.update(update.followedBy(BoundSql.system(" and builder = ?", builder))) == 0) {
      throw new ClusterException("another command has taken over global index " + index.name());
    }
  }

  private BoundSql named(String statement, Object... values) {
    return BoundSql.system(statement, values)
        .followedBy(BoundSql.system(" where index_name = ?", index.name()));
  }
}
