package io.shardsmith.admin.adopt;

import io.shardsmith.admin.adopt.Migration.Phase;
import io.shardsmith.admin.adopt.PlainTable.Reference;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** H2 locks a table for every change, so it gains nothing from small steps. */
final class H2Sql extends PlainSql {
  H2Sql(Vendor vendor) {
    super(vendor);
  }

  @Override
  String columnsQuery() {
    return """
    select c.table_name, false, column_name,
      case when identity_generation = 'ALWAYS' then 'IDENTITY_ALWAYS'
        when is_identity = 'YES' then 'IDENTITY'
        when column_default like '%NEXT VALUE FOR%' then 'SEQUENCE' else 'NONE' end,
      column_on_update is not null, '', '', ''
    from information_schema.columns c
    join information_schema.tables t
      on t.table_schema = c.table_schema and t.table_name = c.table_name
    where c.table_schema = current_schema and table_type <> 'VIEW' order by ordinal_position\
    """;
  }

  @Override
  String indexesQuery() {
    return """
    select i.table_name, i.index_name, i.index_type_name in ('PRIMARY KEY', 'UNIQUE INDEX'),
      i.index_type_name = 'PRIMARY KEY',
      (select min(constraint_name) from information_schema.table_constraints k
        where k.index_schema = i.index_schema and k.index_name = i.index_name
          and constraint_type in ('PRIMARY KEY', 'UNIQUE')),
      c.column_name
    from information_schema.indexes i
    join information_schema.index_columns c
      on c.index_schema = i.index_schema and c.index_name = i.index_name
    where i.table_schema = current_schema order by c.ordinal_position\
    """;
  }

  @Override
  String referencesQuery() {
    return """
    select r.constraint_name, %s, k.column_name, %s, t.column_name,
      ' on update ' || r.update_rule || ' on delete ' || r.delete_rule
    from information_schema.referential_constraints r
    join information_schema.key_column_usage k
      on k.constraint_schema = r.constraint_schema and k.constraint_name = r.constraint_name
    join information_schema.key_column_usage t
      on t.constraint_schema = r.unique_constraint_schema
      and t.constraint_name = r.unique_constraint_name
      and t.ordinal_position = k.position_in_unique_constraint
    where current_schema in (k.table_schema, t.table_schema)
    order by k.table_name, r.constraint_name, k.ordinal_position\
    """
        .formatted(qualified("k"), qualified("t"));
  }

  @Override
  String triggersQuery() {
    return "select distinct trigger_name, event_object_table from information_schema.triggers"
        + " where event_object_schema = current_schema";
  }

  /** A name in backquotes is folded as an unquoted one is. */
  @Override
  boolean findsInLowerCase(String exactName, boolean isTable) {
    return exactName.equals(exactName.toUpperCase(Locale.ROOT))
        || super.findsInLowerCase(exactName, isTable);
  }

  @Override
  String bytewise() {
    return "";
  }

  @Override
  String retype(PlainTable table, String column, String type) {
    return alter(table.name(), "alter column " + name(column) + " set data type " + type);
  }

  @Override
  List<String> requireValue(PlainTable table, String column, String type) {
    return List.of(alter(table.name(), "alter column " + name(column) + " set not null"));
  }

  /** H2 checks for null before it fires triggers. */
  @Override
  List<String> awaitTrigger(String table, Column column) {
    String any =
        switch (column.type()) {
          case TEXT -> "''";
          case BINARY -> "X''";
          case UUID -> "random_uuid()";
          case DATE, TIME, TIMESTAMP, INSTANT -> "localtimestamp";
          default -> "0";
        };
    return List.of(alter(table, "alter column " + name(column.name()) + " set default " + any));
  }

  @Override
  String inBatches(PlainTable table, String update) {
    return update;
  }

  @Override
  void replacePrimaryKey(Migration migration, PlainTable table, List<String> columns) {
    if (table.primaryKey().isPresent()) {
      migration.add(Phase.PRIMARY_KEYS, alter(table.name(), "drop primary key"));
    }
    migration.add(
        Phase.PRIMARY_KEYS, alter(table.name(), "add primary key (" + names(columns) + ")"));
  }

  @Override
  void replaceReference(Migration migration, Reference old, Reference wider) {
    migration.add(Phase.REFERENCES_TO_INDEXES, alter(old.table(), drop(old)));
    migration.add(Phase.REFERENCES, alter(old.table(), add(wider)));
  }

  @Override
  String hiddenToken() {
    return "invisible default " + TokenWriter.UNSET + " not null";
  }

  @Override
  List<String> finishToken(String table) {
    String visible = alter(table, "alter column " + Table.TOKEN_COLUMN + " set visible");
    return Stream.concat(Stream.of(visible), super.finishToken(table).stream()).toList();
  }

  private static String qualified(String usage) {
    return "coalesce(nullif(%1$s.table_schema, current_schema) || '.', '') || %1$s.table_name"
        .formatted(usage);
  }
}
