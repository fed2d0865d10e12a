package io.shardsmith.runtime.cluster;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.StoredObject;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.LocalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Creates on every node what the model has and the node lacks. Each step can be repeated, and the
 * catalog's record comes last, so a client that dies halfway leaves work that the next one
 * finishes.
 */
final class SchemaCreation {
  private final Model model;
  private final List<Node> nodes;
  private final Node catalog;

  SchemaCreation(Model model, List<Node> nodes) {
    this.model = model;
    this.nodes = nodes;
    this.catalog = nodes.stream().filter(Node::isCatalog).findFirst().orElseThrow();
  }

  /** Whether nothing is left to create. Throws if what exists does not fit the model. */
  boolean isDone() {
    // In this order, so that a table which another client is creating does not seem lost.
    List<StoredObject> stored = on(catalog, StoredObject::readAll);
    return checkAgainst(readSchemas()).findNew(stored).isEmpty();
  }

  void run() {
    try (var _ = NamedLocks.take(catalog.endpoint(), "schema")) {
      List<StoredObject> stored = on(catalog, StoredObject::readAll);
      Map<String, NodeSchema> schemas = readSchemas();
      List<StoredObject> added = checkAgainst(schemas).findNew(stored);
      List<Table> tables =
          model.tables().stream().filter(table -> added.contains(StoredObject.of(table))).toList();
      Parallel.forEach(
          nodes, node -> create(node, requireNonNull(schemas.get(node.name())), tables));
      if (!added.isEmpty()) {
        checkAgainst(readSchemas()).requireFit(tables);
        placeGroups();
        try (Session session = catalog.endpoint().borrow(Watch.NONE)) {
          StoredObject.storeAll(session, added);
        }
      }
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
          table.ddl().statements(dialect).forEach(session::execute);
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
      }
    }
  }

  /** Spreads each new group evenly. The catalog goes first, and the others copy it. */
  private void placeGroups() {
    var placement = new HashMap<>(on(catalog, MapStore::report).ranges());
    List<Range<Integer>> even = Range.evenly(nodes.stream().map(Node::number).toList());
    Stream.concat(
            model.tables().stream().map(Table::group).filter(Objects::nonNull).map(Group::name),
            model.globalIndexes().stream().map(SystemTables::entryTableOf))
        .forEach(group -> placement.putIfAbsent(group, even));
    addMissingGroups(catalog, placement);
    Parallel.forEach(nodes, node -> addMissingGroups(node, placement));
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

  private Map<String, NodeSchema> readSchemas() {
    List<NodeSchema> schemas = Parallel.map(nodes, node -> on(node, NodeSchema::read));
    var byNode = new LinkedHashMap<String, NodeSchema>();
    nodes.forEach(node -> byNode.put(node.name(), schemas.get(byNode.size())));
    return byNode;
  }

  private ModelCheck checkAgainst(Map<String, NodeSchema> schemas) {
    return new ModelCheck(model, catalog.endpoint().vendor(), schemas);
  }

  private static <R> R on(Node node, Function<Session, R> work) {
    try (Session session = node.endpoint().borrow(Watch.NONE)) {
      return work.apply(session);
    }
  }
}
