package io.shardsmith.admin.move;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.move.dialect.Guards;
import io.shardsmith.admin.move.dialect.LogEntry;
import io.shardsmith.admin.move.dialect.Rows;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Makes every node's map agree with the truth after some were restored, and calls off any move that
 * is unfinished. The caller holds the turn.
 */
public final class Reconciliation {
  private final AdminCluster cluster;
  private final Fence fence;
  private final StoredModel model;

  public Reconciliation(AdminCluster cluster, StoredModel model) {
    this.cluster = cluster;
    this.model = model;
    this.fence = Fence.raise(cluster);
    cluster
        .catalog()
        .use(session -> {
          List<Agenda.Item> left = Agenda.read(session);
          if (!left.isEmpty()) {
            Agenda.remove(session, left);
          }
        });
  }

  /** Whether the catalog lists a move that has this node at one end. */
  public static boolean isOnAgenda(Session catalog, int node) {
    return Agenda.read(catalog).stream()
        .anyMatch(item -> item.move().source() == node || item.move().target() == node);
  }

  /**
   * Stores the map on a node, and deletes the rows that it no longer owns, all or nothing.
   *
   * @param outdated by group, the ranges whose rows are to go
   * @param restored whether it is to stay refused, and so keep its epoch
   */
  public void settle(
      Node node,
      Map<String, List<Range<Integer>>> map,
      Map<String, List<Range<Integer>>> outdated,
      boolean restored) {
    boolean wasMoving = node.run(MapStore::state).moving();
    Map<String, Cargo> cargoes = new HashMap<>();
    map.keySet().forEach(group -> cargoes.put(group, node.run(it -> Cargo.read(it, model, group))));
    Rows rows = Rows.of(cluster.vendor().dialect());
    fence.write(
        node,
        session -> {
          outdated.forEach((group, ranges) ->
              rows.delete(session, requireNonNull(cargoes.get(group)).in(ranges)));
          session.update(BoundSql.system("update shardsmith_node set moving = false"));
          session.update(BoundSql.system("delete from shardsmith_move"));
          map.forEach((group, ranges) -> MapStore.assign(session, group, ranges));
          if (wasMoving && !restored) {
            MapStore.raiseEpoch(session);
          }
        });
    Guards guards = fence.guardsOn(node);
    // A client may remember any range as a restored node's, from a time that the backup lacks.
    if (restored || (wasMoving && guards.exist())) {
      Consumer<String> ddl = new OnlineDdl(cluster, node)::run;
      cargoes.forEach((group, cargo) -> guards.install(group, cargo.tables(), ddl));
      guards.stopLogging(ddl);
      fence.write(node, LogEntry::forgetAll);
    }
  }
}
