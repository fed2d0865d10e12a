package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.catalog.CitusTables;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.ModelStore;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.StoredObject;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.catalog.TableCreation;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.placement.KeyOrder;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.LocalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Citus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Creates on every node what the model has and the node lacks. Each step can be repeated, and the
 * catalog's record comes last, so a client that dies halfway leaves work that the next one
 * finishes.
 */
public final class SchemaCreation {
  /** The lock on the catalog that orders changes to the schema and to the stored model. */
  public static final String LOCK = "schema";

  private final Model model;
  private final List<Node> nodes;
  private final Node catalog;

  private SchemaCreation(Model model, List<Node> nodes) {
    this.model = model;
    this.nodes = nodes;
    this.catalog = catalogOf(nodes);
  }

  /** Whether these nodes lack nothing. Throws if what exists does not fit the model. */
  static boolean isDone(Model model, List<Node> nodes) {
    Node witness = nodes.stream().filter(Node::isCatalog).findFirst().orElse(nodes.getFirst());
    // In this order, so that a table which another client is creating does not seem lost.
    List<StoredObject> stored = witness.run(StoredObject::readAll);
    List<IndexState> states = witness.run(IndexState::readAll);
    return new ModelCheck(model, nodes).findNew(stored, states).isEmpty();
  }

  /** Holds the lock, which keeps nodes from joining, and starts again if one has joined before. */
  static void run(Model model, Supplier<ShardMap> maps) {
    while (true) {
      ShardMap map = maps.get();
      Node catalog = map.catalog().node();
      try (var _ = NamedLocks.take(catalog.endpoint(), LOCK)) {
        if (catalog.run(MapStore::state).membersVersion() <= map.members().version()) {
          new SchemaCreation(model, map.nodes()).run();
          return;
        }
      }
    }
  }

  /** Stores objects on every node, so that a client can start without the catalog. */
  public static void record(List<StoredObject> objects, List<Node> nodes) {
    Node catalog = catalogOf(nodes);
    Parallel.forEach(
        nodes.stream().filter(node -> !node.isCatalog()).toList(),
        node -> node.use(session -> StoredObject.storeAll(session, objects)));
    catalog.use(session -> StoredObject.storeAll(session, objects));
  }

  private void run() {
    List<StoredObject> stored = catalog.run(StoredObject::readAll);
    var check = new ModelCheck(model, nodes);
    List<StoredObject> added = check.findNew(stored, catalog.run(IndexState::readAll));
    List<Table> tables =
        model.tables().stream().filter(table -> added.contains(StoredObject.of(table))).toList();
    Parallel.forEach(nodes, node -> create(node, check.schemaOf(node), tables));
    catalog.use(session -> ModelStore.add(session, model.file().get()));
    if (!added.isEmpty()) {
      new ModelCheck(model, nodes).requireFit(tables);
      if (catalog.endpoint().vendor() instanceof Citus) {
        catalog.use(session -> CitusTables.distribute(session, model, tables));
      }
      placeGroups(model, nodes);
      record(added, nodes);
    }
  }

  /** The model's indexes on a table, with those that back its global indexes. */
  static List<LocalIndex> indexesOf(Table table, Model model) {
    return Stream.concat(
            model.localIndexes().stream(), model.globalIndexes().stream().map(GlobalIndex::local))
        .filter(index -> index.table().name().equals(table.name()))
        .toList();
  }

  /** A table may have been made by the user's own migration, but rows in it would be misplaced. */
  static void requireNoRows(Session session, NodeSchema schema, List<Table> tables) {
    for (Table table : tables) {
      String anyRow = "select 1 from " + session.vendor().quote(table.name()) + " limit 1";
      if (schema.tables().containsKey(table.name())
          && session.query(BoundSql.system(anyRow), Cursor::next)) {
        throw new ClusterException(
            "%s already has rows in table %s, which this cluster did not place"
                .formatted(session.node(), table.name()));
      }
    }
  }

  private void create(Node node, NodeSchema schema, List<Table> newTables) {
    try (Session session = node.endpoint().borrow(Watch.NONE)) {
      requireNoRows(session, schema, newTables);
      Dialect dialect = session.vendor().dialect();
      for (Table table : model.tables()) {
        if (!schema.tables().containsKey(table.name())) {
          TableCreation.run(session, table);
        }
        for (LocalIndex index : indexesOf(table, model)) {
          if (!schema.has(index)) {
            index.ddl().statements(dialect).forEach(session::execute);
          }
        }
      }
      for (GlobalIndex index : model.globalIndexes()) {
        if (!schema.tables().containsKey(SystemTables.entryTableOf(index))) {
          SystemTables.createEntryTable(session, index);
        }
        if (newTables.contains(index.table())) {
          IndexState.of(index, IndexState.Stage.READY, false).store(session);
        }
      }
    }
  }

  /** Gives each of a model's new groups its first ranges. */
  public static void placeGroups(Model model, List<Node> nodes) {
    List<Integer> numbers = nodes.stream().map(Node::number).toList();
    var ranged = new HashMap<String, List<Range<Integer>>>();
    model.tables().stream()
        .map(Table::group)
        .filter(group -> group != null && group.isRanged())
        .forEach(group -> ranged.put(group.name(), KeyOrder.initialRanges(group, numbers)));
    placeGroups(groupsOf(model), ranged, nodes);
  }

  /** Spreads each new hashed group evenly. */
  public static void placeGroups(List<String> groups, List<Node> nodes) {
    placeGroups(groups, Map.of(), nodes);
  }

  /** The catalog goes first, and the others copy it. */
  private static void placeGroups(
      List<String> groups, Map<String, List<Range<Integer>>> ranged, List<Node> nodes) {
    Node catalog = catalogOf(nodes);
    var placement = new HashMap<>(catalog.run(MapStore::report).ranges());
    List<Range<Integer>> even = Range.evenly(nodes.stream().map(Node::number).toList());
    groups.forEach(group -> placement.putIfAbsent(group, ranged.getOrDefault(group, even)));
    addMissingGroups(catalog, placement);
    Parallel.forEach(nodes, node -> addMissingGroups(node, placement));
  }

  private static Node catalogOf(List<Node> nodes) {
    return nodes.stream().filter(Node::isCatalog).findFirst().orElseThrow();
  }

  private static List<String> groupsOf(Model model) {
    return Stream.concat(
            model.tables().stream().map(Table::group).filter(Objects::nonNull).map(Group::name),
            model.globalIndexes().stream().map(SystemTables::entryTableOf))
        .toList();
  }

  private static void addMissingGroups(Node node, Map<String, List<Range<Integer>>> placement) {
    try (Session session = node.endpoint().borrow(Watch.NONE)) {
      var missing = new HashMap<>(placement);
      missing.keySet().removeAll(MapStore.report(session).ranges().keySet());
      if (!missing.isEmpty()) {
        MapStore.addGroups(session, missing);
      }
    }
  }
}
