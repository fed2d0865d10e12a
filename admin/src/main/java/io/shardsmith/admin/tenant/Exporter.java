package io.shardsmith.admin.tenant;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.Export;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.NewFile;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.TableShape;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Streams one key's rows to files, with every column that the live tables have. */
public final class Exporter {
  private final AdminCluster cluster;
  private final Tenant tenant;

  public Exporter(AdminCluster cluster, TenantKey key) {
    this.cluster = cluster;
    this.tenant = Tenant.of(cluster, key);
  }

  public Export write(Export.Format format, Path target) {
    return switch (format) {
      case JSONL -> NewFile.file(target, draft -> writeTo(new JsonLines(draft)));
      case CSV -> NewFile.folder(target, draft -> writeTo(new CsvFiles(draft)));
    };
  }

  private Export writeTo(RowWriter out) throws IOException {
    var counts = new LinkedHashMap<String, Long>();
    try (out;
        var snapshot = Snapshot.of(cluster, tenant)) {
      List<TableShape> shapes = tenant.shapes(snapshot.sessions().values().iterator().next());
      for (Table table : tenant.tables()) {
        counts.put(table.name(), copy(snapshot, table, shapes.get(counts.size()), out));
      }
    }
    return new Export(Collections.unmodifiableMap(counts));
  }

  private long copy(Snapshot snapshot, Table table, TableShape shape, RowWriter out)
      throws IOException {
    List<ColumnShape> columns = shape.columns();
    String names = columns.stream().map(ColumnShape::quoted).collect(joining(", "));
    BoundSql select = tenant.limit("select " + names + " from " + shape.quoted(), table);
    String order = " order by " + tenant.vendor().quoteAll(table.primaryKey());
    RowMapper<List<@Nullable Object>> mapper = mapperOf(table, columns);
    String task = "exporting " + table.name();
    out.startTable(table.name(), columns.stream().map(ColumnShape::name).toList());
    long count = 0;
    for (Map.Entry<Owner, Session> node : snapshot.sessions().entrySet()) {
      // In a move, a node that owns a part of a salted key can hold copies of another part.
      String isOwn = node.getKey().foreign(tenant.group()).andIsOwn(shape.quoted());
      try (Cursor rows = node.getValue().open(select.followedBy(BoundSql.system(isOwn + order)))) {
        while (rows.next()) {
          out.write(rows.map(mapper));
          cluster.progress().update(task, ++count, 0);
        }
      }
    }
    return count;
  }

  /** The model knows best, since on MariaDB a UUID is only bytes, and an instant has no zone. */
  private static RowMapper<List<@Nullable Object>> mapperOf(Table table, List<ColumnShape> live) {
    List<Optional<Column>> modelled =
        live.stream()
            .map(shape ->
                table.columns().stream()
                    .filter(it -> !it.vendorTyped() && it.name().equalsIgnoreCase(shape.name()))
                    .findFirst())
            .toList();
    return row -> {
      var values = new ArrayList<@Nullable Object>(live.size());
      for (int i = 0; i < live.size(); i++) {
        Optional<Column> column = modelled.get(i);
        values.add(
            column.isPresent()
                ? row.get(i + 1, column.get().type())
                : live.get(i).read(row, i + 1));
      }
      return values;
    };
  }
}
