package io.shardsmith.admin.adopt;

import io.shardsmith.admin.adopt.Migration.Phase;
import io.shardsmith.admin.adopt.PlainTable.PlainIndex;
import io.shardsmith.admin.adopt.PlainTable.Reference;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** MariaDB changes keys and indexes online. It copies a table to change a column's type. */
final class MariaDbSql extends PlainSql {
  MariaDbSql(Vendor vendor) {
    super(vendor);
  }

  @Override
  String columnsQuery() {
    return """
    select c.table_name, t.create_options like '%partitioned%', c.column_name,
      case when c.extra like '%auto_increment%' then 'AUTO_INCREMENT'
        when c.column_default like '%nextval(%' then 'SEQUENCE' else 'NONE' end,
      c.extra like '%on update%', coalesce(concat(' collate ', c.collation_name), ''),
      c.column_type,
      concat(coalesce(concat(' default ', nullif(binary c.column_default, 'NULL')), ''),
        if(c.extra = '', '', concat(' ', replace(c.extra, ',', ''))),
        if(c.column_comment = '', '', concat(' comment ', quote(c.column_comment))))
    from information_schema.columns c
    join information_schema.tables t on t.table_name = c.table_name
    where c.table_schema = database() and t.table_schema = database()
    order by c.ordinal_position\
    """;
  }

  @Override
  String indexesQuery() {
    return """
    select table_name, index_name, non_unique = 0, index_name = 'PRIMARY', null, column_name
    from information_schema.statistics where table_schema = database() order by seq_in_index\
    """;
  }

  @Override
  String referencesQuery() {
    return """
    select k.constraint_name, k.table_name, k.column_name,
      concat(if(k.referenced_table_schema = database(), '', concat(k.referenced_table_schema, '.')),
        k.referenced_table_name),
      k.referenced_column_name, concat(' on update ', r.update_rule, ' on delete ', r.delete_rule)
    from information_schema.key_column_usage k
    join information_schema.referential_constraints r
      on r.constraint_name = k.constraint_name and r.table_name = k.table_name
    where k.table_schema = database() and r.constraint_schema = database()
      and k.referenced_table_name is not null
    order by k.table_name, k.constraint_name, k.ordinal_position\
    """;
  }

  @Override
  String triggersQuery() {
    return "select trigger_name, event_object_table from information_schema.triggers"
        + " where event_object_schema = database()";
  }

  @Override
  boolean findsInLowerCase(String exactName, boolean isTable) {
    return !isTable || super.findsInLowerCase(exactName, true);
  }

  @Override
  String bytewise() {
    return " collate utf8mb4_nopad_bin";
  }

  @Override
  boolean retypesReferences() {
    return false;
  }

  @Override
  String retype(PlainTable table, String column, String type) {
    return modify(table, column, type + (table.requires(column) ? " not null" : " null"));
  }

  @Override
  List<String> requireValue(PlainTable table, String column, String type) {
    return List.of(modify(table, column, type + " not null"));
  }

  /** As one string, so that no client needs another delimiter. */
  @Override
  String inBatches(PlainTable table, String update) {
    String block =
        """
        begin not atomic
          declare shardsmith_low, shardsmith_high type of %1$s.%2$s;
          set shardsmith_low = (select min(%2$s) from %1$s);
          while shardsmith_low is not null do
            set shardsmith_high = (select max(%2$s) from (
              select %2$s from %1$s where %2$s >= shardsmith_low order by 1 limit %3$d) batch);
            %4$s
              and %2$s between shardsmith_low and shardsmith_high;
            commit;
            set shardsmith_low = (select min(%2$s) from %1$s where %2$s > shardsmith_high);
          end while;
        end\
        """
            .formatted(
                name(table.name()),
                name(table.primaryKeyColumns().getFirst()),
                FILLED_AT_ONCE,
                update);
    return "execute immediate '" + block.replace("'", "''") + "'";
  }

  @Override
  String renameIndex(String table, String exactName, String name) {
    return alter(table, "rename index " + exact(exactName) + " to " + name(name));
  }

  /** A foreign key may have no other index. */
  @Override
  List<String> dropIndex(PlainTable table, PlainIndex index) {
    var statements = new ArrayList<String>();
    for (Reference reference : table.references()) {
      List<PlainIndex> serving =
          table.indexes().values().stream()
              .filter(it -> Collections.indexOfSubList(it.columns(), reference.columns()) == 0)
              .toList();
      if (serving.equals(List.of(index))) {
        statements.add(alter(table.name(), "add index (" + names(reference.columns()) + ")"));
      }
    }
    statements.add(alter(table.name(), "drop index " + exact(index.exactName())));
    return statements;
  }

  @Override
  void replacePrimaryKey(Migration migration, PlainTable table, List<String> columns) {
    String drop = table.primaryKey().isPresent() ? "drop primary key, " : "";
    migration.add(
        Phase.PRIMARY_KEYS, alter(table.name(), drop + "add primary key (" + names(columns) + ")"));
  }

  /** Checking the rows would copy the table, so the next survey does that. */
  @Override
  void replaceReference(Migration migration, Reference old, Reference wider) {
    // One statement cannot drop and add the same name.
    var renamed =
        new Reference(
            Names.beside(old.exactName(), "keyed"),
            wider.table(),
            wider.columns(),
            wider.target(),
            wider.targetColumns(),
            wider.actions());
    migration.add(
        Phase.REFERENCES,
        "set statement foreign_key_checks = 0 for "
            + alter(old.table(), drop(old) + ", " + add(renamed)));
  }

  @Override
  String drop(Reference reference) {
    return "drop foreign key " + exact(reference.exactName());
  }

  @Override
  String hiddenToken() {
    return "not null default " + TokenWriter.UNSET + " invisible";
  }

  @Override
  List<String> finishToken(String table) {
    return List.of(alter(table, "modify " + Table.TOKEN_COLUMN + " bigint not null"));
  }

  /** Without a strict mode, a value that did not fit would be cut. */
  private String modify(PlainTable table, String column, String definition) {
    PlainTable.Details details = table.columns().get(column);
    return "set statement sql_mode = 'STRICT_ALL_TABLES' for "
        + alter(
            table.name(),
            details == null
                ? "modify " + name(column) + " " + definition
                : "modify "
                    + exact(details.exactName())
                    + " "
                    + definition
                    + attributes(details, definition));
  }

  /** {@code on update} must have as many digits of a second as its column. */
  private static String attributes(PlainTable.Details details, String definition) {
    return definition.startsWith("datetime(6)")
        ? details.attributes().replaceAll("current_timestamp\\(\\d?\\)", "current_timestamp(6)")
        : details.attributes();
  }
}
