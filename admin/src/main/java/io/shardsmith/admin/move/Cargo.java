package io.shardsmith.admin.move;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.move.dialect.LiveTable;
import io.shardsmith.admin.move.dialect.Reference;
import io.shardsmith.admin.move.dialect.Rows;
import io.shardsmith.admin.move.dialect.Selection;
import io.shardsmith.admin.move.dialect.TokenSet;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All tables that hold rows of one group, as one node has them: the group's own, and the system
 * tables whose rows have a group and a token. Those that foreign keys name come first.
 */
public record Cargo(String group, List<LiveTable> tables) {
  /** The tables of the group that the catalog lists, as {@code node} has them. */
  public static Cargo read(Session node, StoredModel model, String group) {
    Set<String> names =
        model.sharded().stream()
            .filter(table -> requireNonNull(table.group()).name().equals(group))
            .map(Table::name)
            .collect(toSet());
    Map<String, LiveTable> live = LiveTable.readAll(node);
    // An index's entries are a group of their own, with the name of their table.
    List<LiveTable> tables =
        live.values().stream()
            .filter(it -> names.contains(it.id()) || it.id().equals(group) || it.isShared())
            .toList();
    for (String name : names) {
      if (!live.containsKey(name)) {
        throw new ClusterException(node.node() + " lacks table " + name);
      }
    }
    return new Cargo(group, Reference.targetsFirst(tables, Reference.readAll(node)));
  }

  /** Its rows in these ranges. */
  public List<Selection> in(List<Range<Integer>> ranges) {
    TokenSet tokens = TokenSet.of(ranges);
    return tables.stream().map(table -> Selection.of(table, group, tokens)).toList();
  }

  /** Names a table that the node lacks, or has with other columns. */
  Optional<String> findDifferenceOn(Session node) {
    Map<String, LiveTable> live = LiveTable.read(node, tables);
    return tables.stream()
        .filter(it -> !it.equals(live.get(it.id())))
        .map(LiveTable::id)
        .findFirst();
  }

  /** Names a table that only one of the two has, or that they have with different columns. */
  Optional<String> findDifference(Cargo other) {
    return Stream.concat(tables.stream(), other.tables.stream())
        .filter(it -> !tables.contains(it) || !other.tables.contains(it))
        .map(LiveTable::id)
        .findFirst();
  }

  /** Why these tables' rows cannot leave or reach this node, if they cannot. */
  Optional<String> findObstacleOn(Session node) {
    Set<String> names = tables.stream().map(LiveTable::id).collect(toSet());
    Stream<String> keyless =
        tables.stream()
            .filter(it -> it.key().isEmpty())
            .map(it -> "table " + it.id() + " has no primary key");
    Stream<String> leftBehind =
        Reference.readAll(node).stream()
            .filter(it -> names.contains(it.target()) && !names.contains(it.table()))
            .map(it ->
                "table %s has a foreign key to %s, and would stay behind; drop the key, or colocate the table"
                    .formatted(it.table(), it.target()));
    return Stream.concat(keyless, leftBehind)
        .findFirst()
        .or(() -> Rows.of(node.vendor().dialect()).findObstacle(node, tables));
  }
}
