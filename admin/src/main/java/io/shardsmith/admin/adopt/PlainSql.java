package io.shardsmith.admin.adopt;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.access.LiveColumn;
import io.shardsmith.admin.adopt.PlainTable.PlainIndex;
import io.shardsmith.admin.adopt.PlainTable.Reference;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** How one kind of database lists and changes its tables. The defaults are standard SQL. */
abstract sealed class PlainSql permits PostgresSql, MariaDbSql, H2Sql {
  /** The rows that one transaction of a migration fills. */
  static final int FILLED_AT_ONCE = 1000;

  final Vendor vendor;

  PlainSql(Vendor vendor) {
    this.vendor = vendor;
  }

  static PlainSql of(Vendor vendor) {
    return switch (vendor.dialect()) {
      case POSTGRESQL -> new PostgresSql(vendor);
      case MARIADB -> new MariaDbSql(vendor);
      case H2 -> new H2Sql(vendor);
    };
  }

  /** Table, whether it is partitioned, and then a column's {@link PlainTable.Details}. */
  abstract String columnsQuery();

  /** Table, index, unique, primary, constraint and column, for each column in its order. */
  abstract String indexesQuery();

  /** Name, table, column, target, target's column and actions, for each column in its order. */
  abstract String referencesQuery();

  /** Name and table. */
  abstract String triggersQuery();

  /** Quotes a name in the case that the database gave. */
  final String exact(String name) {
    return LiveColumn.quote(vendor.dialect(), name);
  }

  /** Quotes a name of the model. */
  final String name(String name) {
    return vendor.quote(name);
  }

  final String names(Collection<String> names) {
    return names.stream().map(this::name).collect(joining(", "));
  }

  final String alter(String table, String change) {
    return "alter table " + name(table) + " " + change;
  }

  /** Whether a statement that spells the table's or the column's name in lower case finds it. */
  boolean findsInLowerCase(String exactName, boolean isTable) {
    return exactName.equals(exactName.toLowerCase(Locale.ROOT));
  }

  /** The clause that makes text compare byte for byte. */
  abstract String bytewise();

  /** Whether {@link #retype} works on a column that a foreign key names. */
  boolean retypesReferences() {
    return true;
  }

  abstract String retype(PlainTable table, String column, String type);

  /** Forbids null in a column, which has this type by then. */
  abstract List<String> requireValue(PlainTable table, String column, String type);

  /** What a column that is not null needs for a trigger to get the chance to fill it. */
  List<String> awaitTrigger(String table, Column column) {
    return List.of();
  }

  /** Runs an update, which ends in its condition, over a table in short transactions. */
  abstract String inBatches(PlainTable table, String update);

  /** Runs a {@code create index} so that writes go on meanwhile. */
  List<String> createIndex(String name, String ddl) {
    return List.of(ddl);
  }

  final String indexDdl(String name, String table, boolean unique, String columns) {
    return "create %sindex if not exists %s on %s (%s)"
        .formatted(unique ? "unique " : "", name(name), name(table), columns);
  }

  String renameIndex(String table, String exactName, String name) {
    return "alter index " + exact(exactName) + " rename to " + name(name);
  }

  List<String> dropIndex(PlainTable table, PlainIndex index) {
    String constraint = index.constraint();
    return List.of(
        constraint == null
            ? "drop index " + exact(index.exactName())
            : alter(table.name(), "drop constraint " + exact(constraint)));
  }

  abstract void replacePrimaryKey(Migration migration, PlainTable table, List<String> columns);

  /** Puts {@code wider} in the place of a foreign key, with no moment in between if it can. */
  abstract void replaceReference(Migration migration, Reference old, Reference wider);

  /** Drops a foreign key before anything else, and adds its successor after all else. */
  final void dropAndAdd(Migration migration, Reference old, Reference successor) {
    migration.add(Migration.Phase.OLD_REFERENCES, alter(old.table(), drop(old)));
    migration.add(Migration.Phase.REFERENCES, alter(old.table(), add(successor)));
  }

  String drop(Reference reference) {
    return "drop constraint " + exact(reference.exactName());
  }

  final String add(Reference reference) {
    return "add constraint %s foreign key (%s) references %s (%s)%s"
        .formatted(
            exact(reference.exactName()),
            names(reference.columns()),
            name(reference.target()),
            names(reference.targetColumns()),
            reference.actions());
  }

  /** Adds the token, in a way that writers which do not know of it can go on with. */
  String addToken(String table) {
    return alter(
        table, "add column if not exists " + Table.TOKEN_COLUMN + " bigint " + hiddenToken());
  }

  abstract String hiddenToken();

  /** Makes the token what {@code createSchema} would have made. */
  List<String> finishToken(String table) {
    return List.of(alter(table, "alter column " + Table.TOKEN_COLUMN + " drop default"));
  }

  final String stopNumbering(PlainTable table, String column) {
    boolean identity = table.details(column).numbering() != PlainTable.Numbering.SEQUENCE;
    return alter(
        table.name(),
        "alter column " + name(column) + (identity ? " drop identity" : " drop default"));
  }

  /** What an index on this text column must be on to ignore case, as far as the database can. */
  String ignoringCase(String column) {
    return name(column);
  }
}
