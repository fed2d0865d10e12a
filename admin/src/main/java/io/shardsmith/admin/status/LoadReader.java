package io.shardsmith.admin.status;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.shardsmith.admin.Load;
import io.shardsmith.admin.Load.Access;
import io.shardsmith.admin.Load.HotKey;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.load.LoadReport;
import io.shardsmith.runtime.load.LoadReport.KeyRate;
import io.shardsmith.runtime.load.StoredReport;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges the reports that clients have left on the nodes. */
public final class LoadReader {
  private final AdminCluster cluster;
  private final boolean withValues;

  /** By the name of its group, which is that of the table at the root. */
  private final Map<String, Table> roots;

  private record Found(Access access, KeyRate key, Demand demand) {}

  public LoadReader(AdminCluster cluster, StoredModel model, boolean withValues) {
    this.cluster = cluster;
    this.withValues = withValues;
    this.roots =
        Stream.concat(
                model.sharded().stream(),
                model.indexes().stream().map(GlobalIndex::entries).filter(Objects::nonNull))
            .collect(toMap(Table::name, table -> table));
  }

  public Load read() {
    List<LoadReport> clients = latestOfEachClient();
    List<String> nodes = cluster.nodes().stream().map(Node::name).toList();
    var reads = new Demand(nodes, clients.stream().map(LoadReport::reads).toList());
    var writes = new Demand(nodes, clients.stream().map(LoadReport::writes).toList());
    var advisor = new Advisor();
    return new Load(
        clients.size(),
        nodes.stream()
            .map(node ->
                new Load.NodeLoad(
                    node, reads.on(node), writes.on(node), reads.isHot(node) || writes.isHot(node)))
            .toList(),
        Stream.concat(found(Access.WRITE, writes), found(Access.READ, reads))
            .sorted(Comparator.comparingDouble(found -> -found.key().perSecond()))
            .map(found -> hotKey(found, advisor))
            .toList());
  }

  private List<LoadReport> latestOfEachClient() {
    return Parallel.map(cluster.nodes(), LoadReader::reportsOn).stream()
        .flatMap(List::stream)
        .collect(
            toMap(
                StoredReport::client,
                report -> report,
                BinaryOperator.maxBy(Comparator.comparingLong(StoredReport::serial))))
        .values()
        .stream()
        .map(StoredReport::load)
        .toList();
  }

  /** Clients report to the nodes that answer. */
  private static List<StoredReport> reportsOn(Node node) {
    try {
      return node.run(StoredReport::readAll);
    } catch (NodeUnavailableException _) {
      return List.of();
    }
  }

  /** A key of a group that was dropped since is left out. */
  private Stream<Found> found(Access access, Demand demand) {
    return demand.hotKeys().stream()
        .filter(key -> roots.containsKey(key.group()))
        .map(key -> new Found(access, key, demand));
  }

  private HotKey hotKey(Found found, Advisor advisor) {
    KeyRate key = found.key();
    Table table = requireNonNull(roots.get(key.group()));
    Group group = requireNonNull(table.group());
    Range<Group> span = Tokens.spanAround(group, key.token());
    List<String> nodes =
        cluster
            .attempt(call -> call.map().group(group.name()).ownersOf(span.first(), span.last()))
            .stream()
            .map(owner -> owner.node().name())
            .distinct()
            .sorted()
            .toList();
    Advisor.Advice advice =
        advisor.advise(
            new Advisor.Case(span, found.access(), key.perSecond(), nodes, group.isSaltable()),
            found.demand());
    return new HotKey(
        group.name(),
        key.token(),
        found.access(),
        key.perSecond(),
        Math.min(1, key.perSecond() / found.demand().total()),
        nodes,
        withValues ? valueOf(key, table.shardKey().subList(0, group.keyParts())) : null,
        advice.remedy(),
        advice.target());
  }

  private static @Nullable Map<String, String> valueOf(KeyRate key, List<Column> columns) {
    return key.value().length == 0 ? null : Key.decode(key.value(), columns).describe(columns);
  }
}
