package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Citus;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Hands a coordinator's new tables to Citus, as distributed, colocated and reference tables. */
public final class CitusTables {
  private final Session session;
  private final Vendor vendor;

  private record ForeignKey(String table, String name, String definition) {}

  private CitusTables(Session session) {
    this.session = session;
    this.vendor = session.vendor();
  }

  /** The table in which each row notes the term that it holds in a unique index. */
  public static String holdingsOf(GlobalIndex index) {
    return "shardsmith_held_" + index.name();
  }

  /** Distributes all of the tables or none, and passes over those that an earlier run did. */
  public static void distribute(Session session, Model model, List<Table> tables) {
    session.begin();
    // With a connection for each shard, foreign keys to reference tables would deadlock.
    session.execute("set local citus.multi_shard_modify_mode = sequential");
    session.execute("create table if not exists " + Citus.MARK + " ()");
    var citus = new CitusTables(session);
    List<Table> local = tables.stream().filter(table -> !citus.isPlaced(table.name())).toList();
    // Citus refuses a key to a table that is still local, and keys may form a circle.
    List<ForeignKey> keys = local.stream().flatMap(it -> citus.keysOf(it).stream()).toList();
    keys.forEach(key -> citus.alter(key, "drop constraint " + key.name()));
    local.forEach(table -> citus.place(table, model));
    keys.forEach(key -> citus.alter(key, "add constraint " + key.name() + " " + key.definition()));
    for (GlobalIndex index : model.globalIndexes()) {
      if (index.unique() && local.contains(index.table())) {
        citus.placeIndex(index);
      }
    }
    session.commit();
  }

  private void place(Table table, Model model) {
    Group group = table.group();
    if (group == null) {
      call("create_reference_table(?::regclass)", vendor.quote(table.name()));
      return;
    }
    String column = Citus.distributionColumn(table).name();
    addToUniqueIndexes(table, column);
    distribute(
        table.name(),
        column,
        model.tables().stream()
            .filter(other -> other.group() != null && other.group().name().equals(group.name()))
            .map(Table::name)
            .filter(this::isPlaced)
            .findFirst());
  }

  private void placeIndex(GlobalIndex index) {
    Table table = index.table();
    String holdings = vendor.quote(holdingsOf(index));
    // From the table itself, since colocation needs the same type and collation.
    session.execute(
        "create table %s as select %s as shard_key, ''::bytea as row_id, ''::bytea as term from %s with no data"
            .formatted(
                holdings,
                vendor.quote(Citus.distributionColumn(table).name()),
                vendor.quote(table.name())));
    session.execute("alter table " + holdings + " add primary key (shard_key, row_id)");
    distribute(holdingsOf(index), "shard_key", Optional.of(table.name()));
    distribute(SystemTables.entryTableOf(index), "term", Optional.empty());
  }

  /** Citus needs its column in each unique index. One that has the token means the same with it. */
  private void addToUniqueIndexes(Table table, String column) {
    String token = Table.TOKEN_COLUMN + ")";
    List<Map.Entry<String, String>> indexes =
        session.list(
            BoundSql.system(
                "select indexrelid::regclass::text, pg_get_indexdef(indexrelid) from pg_index"
                    + " where indrelid = ?::regclass and indisunique and not indisprimary",
                vendor.quote(table.name())),
            row -> Map.entry(row.getString(1), row.getString(2)));
    for (Map.Entry<String, String> index : indexes) {
      String definition = index.getValue();
      if (definition.endsWith(token)) {
        session.execute("drop index " + index.getKey());
        session.execute(
            definition.substring(0, definition.length() - 1) + ", " + vendor.quote(column) + ")");
      }
    }
  }

  private void distribute(String table, String column, Optional<String> colocatedWith) {
    call(
        "create_distributed_table(?::regclass, ?, colocate_with => ?)",
        vendor.quote(table),
        column,
        colocatedWith.map(vendor::quote).orElse("none"));
  }

  /** Citus may list a local table too, but in no colocation group. */
  private boolean isPlaced(String table) {
    return session.query(
        BoundSql.system(
            "select 1 from pg_dist_partition where logicalrelid = ?::regclass and colocationid <> 0",
            vendor.quote(table)),
        Cursor::next);
  }

  private List<ForeignKey> keysOf(Table table) {
    String name = vendor.quote(table.name());
    return session.list(
        BoundSql.system(
            "select quote_ident(conname), pg_get_constraintdef(oid) from pg_constraint"
                + " where contype = 'f' and conrelid = ?::regclass",
            name),
        row -> new ForeignKey(name, row.getString(1), row.getString(2)));
  }

  private void alter(ForeignKey key, String action) {
    session.execute("alter table " + key.table() + " " + action);
  }

  private void call(String function, Object... arguments) {
    session.query(BoundSql.system("select " + function, arguments), Cursor::next);
  }
}
