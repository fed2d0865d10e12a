package io.shardsmith.admin.adopt;

import io.shardsmith.admin.adopt.PlainTable.Details;
import io.shardsmith.admin.adopt.PlainTable.Numbering;
import io.shardsmith.admin.adopt.PlainTable.PlainIndex;
import io.shardsmith.admin.adopt.PlainTable.Reference;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * All that a database has, read from its own catalog.
 *
 * @param references with those from and to other schemas, whose tables' names have a dot
 */
record PlainSchema(
    Map<String, PlainTable> tables, List<Reference> references, List<Trigger> triggers) {

  /** Starts the name of everything that Shardsmith makes. */
  static final String OURS = "shardsmith_";

  record Trigger(String exactName, String table) {}

  private record ColumnRow(String table, boolean partitioned, Details details) {}

  private record IndexRow(String table, PlainIndex index) {}

  static PlainSchema read(Session session) {
    var sql = PlainSql.of(session.vendor());
    NodeSchema schema = NodeSchema.read(session);
    List<Reference> references = references(session, sql);
    Map<String, List<ColumnRow>> columns =
        session.list(BoundSql.system(sql.columnsQuery()), PlainSchema::columnOf).stream()
            .collect(Collectors.groupingBy(row -> fold(row.table())));
    Map<String, Map<String, PlainIndex>> indexes = indexes(session, sql);
    var tables = new TreeMap<String, PlainTable>();
    columns.forEach((name, rows) -> {
      NodeSchema.LiveTable live = schema.tables().get(name);
      if (live != null) {
        var details = new LinkedHashMap<String, Details>();
        rows.forEach(row -> details.put(fold(row.details().exactName()), row.details()));
        tables.put(
            name,
            new PlainTable(
                name,
                rows.getFirst().table(),
                rows.getFirst().partitioned(),
                live,
                details,
                indexes.getOrDefault(name, Map.of()),
                references.stream().filter(it -> it.table().equals(name)).toList()));
      }
    });
    List<Trigger> triggers =
        session.list(
            BoundSql.system(sql.triggersQuery()),
            row -> new Trigger(row.getString(1), fold(row.getString(2))));
    return new PlainSchema(tables, references, triggers);
  }

  static boolean isOurs(String name) {
    return fold(name).startsWith(OURS);
  }

  Optional<PlainTable> find(String table) {
    return Optional.ofNullable(tables.get(table));
  }

  PlainTable table(String name) {
    return find(name).orElseThrow(() -> new ClusterException("table " + name + " is missing"));
  }

  private static ColumnRow columnOf(Row row) throws SQLException {
    return new ColumnRow(
        row.getString(1),
        row.getBoolean(2),
        new Details(
            row.getString(3),
            Numbering.valueOf(row.getString(4).strip()),
            row.getBoolean(5),
            row.getString(6),
            row.getString(7),
            row.getString(8)));
  }

  private static Map<String, Map<String, PlainIndex>> indexes(Session session, PlainSql sql) {
    var byTable = new HashMap<String, Map<String, PlainIndex>>();
    for (IndexRow row :
        session.list(
            BoundSql.system(sql.indexesQuery()),
            it ->
                new IndexRow(
                    fold(it.getString(1)),
                    new PlainIndex(
                        it.getString(2),
                        it.getBoolean(3),
                        it.getBoolean(4),
                        it.getStringOrNull(5),
                        new ArrayList<>(List.of(fold(it.getString(6)))))))) {
      PlainIndex first =
          byTable
              .computeIfAbsent(row.table(), _ -> new TreeMap<>())
              .putIfAbsent(fold(row.index().exactName()), row.index());
      if (first != null) {
        first.columns().addAll(row.index().columns());
      }
    }
    return byTable;
  }

  private static List<Reference> references(Session session, PlainSql sql) {
    var byName = new LinkedHashMap<List<String>, Reference>();
    for (Reference row :
        session.list(
            BoundSql.system(sql.referencesQuery()),
            it ->
                new Reference(
                    it.getString(1),
                    fold(it.getString(2)),
                    new ArrayList<>(List.of(fold(it.getString(3)))),
                    fold(it.getString(4)),
                    new ArrayList<>(List.of(fold(it.getString(5)))),
                    fold(it.getString(6)).replaceAll(" on \\w+ (no action|restrict)", "")))) {
      Reference first = byName.putIfAbsent(List.of(row.table(), row.exactName()), row);
      if (first != null) {
        first.columns().addAll(row.columns());
        first.targetColumns().addAll(row.targetColumns());
      }
    }
    return List.copyOf(byName.values());
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
