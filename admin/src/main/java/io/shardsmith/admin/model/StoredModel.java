package io.shardsmith.admin.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.StoredObject;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * The cluster's tables and global indexes. Several applications, and several versions of one, may
 * share a cluster, so each is described by the newest stored model that has it.
 *
 * @param tables with those that foreign keys name first
 */
public record StoredModel(List<Table> tables, List<GlobalIndex> indexes) {
  public static StoredModel read(Session catalog) {
    var undescribed = new HashSet<>(StoredObject.readAll(catalog));
    var tables = new ArrayList<Table>();
    var indexes = new ArrayList<GlobalIndex>();
    long version = Long.MAX_VALUE;
    while (!undescribed.isEmpty()) {
      List<Version> older =
          catalog.list(
              BoundSql.system(
                  "select version, content from shardsmith_model where version < ?"
                      + " order by version desc limit 1",
                  version),
              row -> new Version(row.getLong(1), new String(row.getBytes(2), UTF_8)));
      if (older.isEmpty()) {
        throw new ClusterException("no stored model has " + undescribed.iterator().next().title());
      }
      version = older.getFirst().number();
      Model model = ModelFile.parse(older.getFirst().text(), "the stored model");
      for (Table table : model.tables()) {
        if (undescribed.remove(StoredObject.of(table))) {
          tables.add(table);
        }
      }
      for (GlobalIndex index : model.globalIndexes()) {
        if (undescribed.remove(StoredObject.of(index))) {
          indexes.add(index);
        }
      }
    }
    return new StoredModel(List.copyOf(tables), List.copyOf(indexes));
  }

  public List<Table> sharded() {
    return tables.stream().filter(table -> table.group() != null).toList();
  }

  public List<Table> replicated() {
    return tables.stream().filter(table -> table.group() == null).toList();
  }

  public List<GlobalIndex> indexesOf(Table table) {
    return indexes.stream().filter(index -> index.table().name().equals(table.name())).toList();
  }

  public GlobalIndex index(String name) {
    return indexes.stream()
        .filter(index -> index.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "the cluster has no such global index; it has "
                    + (indexes.isEmpty()
                        ? "none"
                        : indexes.stream().map(GlobalIndex::name).collect(joining(", ")))));
  }

  private record Version(long number, String text) {}
}
