package io.shardsmith.runtime.catalog;

import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.value.KeyCodec;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the cluster's data was placed or indexed, which no later model may contradict. A row is
 * stored once its table or index is whole on every node. The definitions are a stored format.
 */
public record StoredObject(Kind kind, String name, String table, String definition) {
  /** The kinds of stored object. */
  public enum Kind {
    TABLE,
    GLOBAL_INDEX
  }

  public static List<StoredObject> of(Model model) {
    return Stream.concat(
            model.tables().stream().map(StoredObject::of),
            model.globalIndexes().stream().map(StoredObject::of))
        .toList();
  }

  public static StoredObject of(Table table) {
    Group group = table.group();
    String definition =
        group == null
            ? "replicated"
            : "sharded by " + describe(table.shardKey()) + " in group " + group.name();
    if (group != null && group.isRanged()) {
      definition += " by range" + (group.scale() > 0 ? " at scale " + group.scale() : "");
    }
    if (group != null && group.isSaltable()) {
      definition += " with a sub-key from the last " + group.subKeyParts();
    }
    if (table.routedId() != null) {
      definition += " with the routed id " + table.routedId().name();
    }
    return new StoredObject(Kind.TABLE, table.name(), table.name(), definition);
  }

  public static StoredObject of(GlobalIndex index) {
    String table = index.table().name();
    String definition =
        (index.unique() ? "unique on " : "on ") + table + " " + describe(index.columns());
    Table entries = index.entries();
    if (entries != null) {
      definition += ", eventual, copying " + describe(entries.columns());
    }
    return new StoredObject(Kind.GLOBAL_INDEX, index.name(), table, definition);
  }

  public static List<StoredObject> readAll(Session session) {
    return session.list(
        BoundSql.system("select kind, object_name, table_name, definition from shardsmith_object"),
        row ->
            new StoredObject(
                Kind.valueOf(row.getString(1)),
                row.getString(2),
                row.getString(3),
                row.getString(4)));
  }

  /** Stores all of them or none. */
  public static void storeAll(Session session, List<StoredObject> objects) {
    session.begin();
    session.batch(objects.stream().map(StoredObject::delete).toList());
    session.batch(objects.stream().map(StoredObject::insert).toList());
    session.commit();
  }

  /** Its kind and name, which tell it from every other. */
  public String title() {
    return (kind == Kind.TABLE ? "table " : "global index ") + name;
  }

  /** Says how it differs from a model's object of the same title. */
  public String contradictionOf(StoredObject wanted) {
    return "%s is %s, and the model says %s".formatted(title(), definition, wanted.definition);
  }

  /** The statement that removes any object of the same title. */
  public BoundSql delete() {
    return BoundSql.system(
        "delete from shardsmith_object where kind = ? and object_name = ?", kind.name(), name);
  }

  private BoundSql insert() {
    return BoundSql.system(
        "insert into shardsmith_object values (?, ?, ?, ?)", kind.name(), name, table, definition);
  }

  private static String describe(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name() + " " + KeyCodec.describe(column.type()))
        .collect(joining(", ", "(", ")"));
  }
}
