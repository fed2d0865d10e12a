package io.shardsmith.admin.status;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Status;
import io.shardsmith.admin.Status.IndexStatus;
import io.shardsmith.admin.Status.NodeStatus;
import io.shardsmith.admin.Status.Size;
import io.shardsmith.admin.Status.TableStatus;
import io.shardsmith.admin.Status.TokenRange;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Sizes;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.reshard.PlacementReader;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.ShardMap;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Asks every node for its part of the {@link Status}. */
public final class StatusReader {
  private final AdminCluster cluster;

  public StatusReader(AdminCluster cluster) {
    this.cluster = cluster;
  }

  public Status read(boolean withKeyValues) {
    StoredModel model = cluster.readModel();
    // One map for all of it, since a node may join meanwhile.
    ShardMap map = cluster.map();
    List<TableStatus> tables = model.tables().stream().map(it -> tableStatus(map, it)).toList();
    // Read before the others, so that a write which arrives meanwhile does not count as lag.
    long latest = cluster.catalog().run(MapStore::state).replicated();
    List<NodeStatus> nodes =
        Parallel.map(map.members().active(), member -> nodeStatus(map, member, latest, tables));
    return new Status(
        cluster.vendor().dialect(),
        nodes,
        tables,
        PlacementReader.read(cluster, model, nodes),
        model.indexes().stream().map(this::indexStatus).toList(),
        new Letters(cluster).read(model),
        new LoadReader(cluster, model, withKeyValues).read());
  }

  private NodeStatus nodeStatus(
      ShardMap map, Member member, long latest, List<TableStatus> tables) {
    Node node =
        map.nodes().stream().filter(it -> it.number() == member.number()).findFirst().orElseThrow();
    MapStore.Report report = node.run(MapStore::report);
    var ranges = new ArrayList<TokenRange>();
    report
        .ranges()
        .forEach((group, all) ->
            all.stream()
                .filter(range -> range.owner() == member.number())
                .forEach(range -> ranges.add(new TokenRange(group, range.first(), range.last()))));
    ranges.sort(Comparator.comparing(TokenRange::group).thenComparingLong(TokenRange::first));
    Size size =
        Sizes.sum(
            tables.stream()
                .filter(table -> table.group() != null)
                .map(table -> requireNonNull(table.byNode().get(member.name())))
                .toList());
    long lag = Math.max(0, latest - node.run(MapStore::state).replicated());
    return new NodeStatus(
        member.name(),
        member.address(),
        member.catalog(),
        report.epoch(),
        size,
        lag,
        List.copyOf(ranges));
  }

  private Map<String, Size> sizes(List<Node> nodes, String table) {
    return cluster.attempt(_ -> Sizes.of(nodes, table));
  }

  private TableStatus tableStatus(ShardMap map, Table table) {
    Map<String, Size> byNode = sizes(map.nodes(), table.name());
    Size total = Sizes.sum(byNode.values());
    long fullest = byNode.values().stream().mapToLong(Size::rows).max().orElseThrow();
    double skew = total.rows() == 0 ? 1 : (double) fullest * byNode.size() / (double) total.rows();
    Group group = table.group();
    return group == null
        ? new TableStatus(
            table.name(),
            null,
            requireNonNull(byNode.get(map.catalog().node().name())),
            skew,
            byNode)
        : new TableStatus(table.name(), group.name(), total, skew, byNode);
  }

  public IndexStatus indexStatus(GlobalIndex index) {
    BoundSql progress =
        BoundSql.system(
            "select filled_rows from shardsmith_global_index where index_name = ?", index.name());
    List<Node> nodes = cluster.nodes();
    List<Long> filled =
        Parallel.map(
                nodes, node -> node.run(session -> session.list(progress, row -> row.getLong(1))))
            .stream()
            .flatMap(List::stream)
            .toList();
    Status.IndexState state;
    if (filled.size() < nodes.size()) {
      state = Status.IndexState.DROPPING;
    } else {
      boolean ready = cluster.map().indexes().isReady(IndexState.signatureOf(index));
      state = ready ? Status.IndexState.READY : Status.IndexState.BUILDING;
    }
    return new IndexStatus(
        index.name(),
        index.table().name(),
        index.columns().stream().map(Column::name).toList(),
        index.unique(),
        state,
        Sizes.sum(sizes(nodes, SystemTables.entryTableOf(index)).values()),
        filled.stream().mapToLong(Long::longValue).sum());
  }
}
