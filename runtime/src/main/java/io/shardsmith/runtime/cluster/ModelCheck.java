package io.shardsmith.runtime.cluster;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.IndexState.Stage;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.StoredObject;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.catalog.TableCheck;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.LocalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Holds a model against what the nodes store, and refuses one that would go wrong on them. */
public final class ModelCheck {
  private final Model model;
  private final Vendor vendor;
  private final Map<String, NodeSchema> schemasByNode = new LinkedHashMap<>();

  /** Reads each node's schema. */
  public ModelCheck(Model model, List<Node> nodes) {
    this.model = model;
    this.vendor = nodes.getFirst().endpoint().vendor();
    List<NodeSchema> schemas = Parallel.map(nodes, node -> node.run(NodeSchema::read));
    nodes.forEach(node -> schemasByNode.put(node.name(), schemas.get(schemasByNode.size())));
  }

  NodeSchema schemaOf(Node node) {
    return requireNonNull(schemasByNode.get(node.name()));
  }

  /** Returns the objects of the model that the cluster does not have yet. */
  List<StoredObject> findNew(List<StoredObject> stored, List<IndexState> states) {
    var problems = new ArrayList<String>();
    var storedByTitle = new TreeMap<String, StoredObject>();
    Map<String, Stage> stages =
        states.stream().collect(Collectors.toMap(IndexState::name, IndexState::stage));
    stored.stream()
        // An index without a state is being dropped.
        .filter(it -> it.kind() == StoredObject.Kind.TABLE || stages.containsKey(it.name()))
        .forEach(object -> storedByTitle.put(object.title(), object));
    Set<String> storedTables = stored.stream().map(StoredObject::table).collect(Collectors.toSet());
    var added = new ArrayList<StoredObject>();
    for (StoredObject wanted : StoredObject.of(model)) {
      StoredObject actual = storedByTitle.remove(wanted.title());
      if (actual == null && storedTables.contains(wanted.table())) {
        problems.add(
            "%s is not built, and table %s is in use; run build-index"
                .formatted(wanted.title(), wanted.table()));
      } else if (actual == null) {
        added.add(wanted);
      } else if (!actual.equals(wanted)) {
        problems.add(actual.contradictionOf(wanted));
      }
    }
    for (StoredObject unknown : storedByTitle.values()) {
      if (stages.get(unknown.name()) != Stage.ANNOUNCED
          && model.tables().stream().anyMatch(table -> table.name().equals(unknown.table()))) {
        problems.add(
            "%s is %s, and the model lacks it, so writes would leave it out of date"
                .formatted(unknown.title(), unknown.definition()));
      }
    }
    refuseIfAny(problems);
    requireFit(
        model.tables().stream().filter(table -> storedTables.contains(table.name())).toList());
    return added;
  }

  /** Refuses tables whose columns, keys or indexes would break a query on some node. */
  public void requireFit(List<Table> tables) {
    var nodesByProblem = new LinkedHashMap<String, List<String>>();
    for (Table table : tables) {
      List<LocalIndex> indexes = SchemaCreation.indexesOf(table, model);
      schemasByNode.forEach((node, schema) -> {
        for (String problem : problemsOf(table, indexes, schema)) {
          nodesByProblem.computeIfAbsent(problem, _ -> new ArrayList<>()).add(node);
        }
      });
    }
    var problems = new ArrayList<String>();
    nodesByProblem.forEach(
        (problem, nodes) -> problems.add(problem + " on " + String.join(", ", nodes)));
    if (problems.isEmpty()) {
      tables.forEach(table -> problems.addAll(differencesBetweenNodes(table)));
    }
    refuseIfAny(problems);
  }

  private List<String> problemsOf(Table table, List<LocalIndex> indexes, NodeSchema schema) {
    NodeSchema.LiveTable live = schema.tables().get(table.name());
    if (live == null) {
      return List.of("table " + table.name() + " is missing");
    }
    var problems = new ArrayList<>(TableCheck.problems(vendor, table, indexes, live));
    // While a database is being adopted it is the only node, and its old writers rely on these.
    if (!schema.tables().containsKey(SystemTables.ADOPTION)) {
      for (String index : TableCheck.keylessIndexes(table, indexes, live)) {
        problems.add(
            "unique index %s of %s lacks the shard key, so it holds only within one node"
                .formatted(index, table.name()));
      }
    }
    model.globalIndexes().stream()
        .filter(index -> index.table().name().equals(table.name()))
        .map(SystemTables::entryTableOf)
        .filter(entries -> !schema.tables().containsKey(entries))
        .forEach(entries -> problems.add("table " + entries + " is missing"));
    return problems;
  }

  /** Nodes that sort or compare text differently have no one right merge. */
  private List<String> differencesBetweenNodes(Table table) {
    var differences = new ArrayList<String>();
    for (Column column : table.columns()) {
      var nodeByCollation = new TreeMap<String, String>();
      schemasByNode.forEach((node, schema) -> {
        var columns = requireNonNull(schema.tables().get(table.name())).columns();
        nodeByCollation.putIfAbsent(requireNonNull(columns.get(column.name())).collation(), node);
      });
      if (nodeByCollation.size() > 1) {
        differences.add(
            "column %s.%s has different collations: %s"
                .formatted(table.name(), column.name(), nodeByCollation));
      }
    }
    return differences;
  }

  private static void refuseIfAny(List<String> problems) {
    if (!problems.isEmpty()) {
      throw new ClusterException(
          "the cluster does not fit the model:\n  " + String.join("\n  ", problems));
    }
  }
}
