package io.shardsmith.admin.adopt;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.adopt.Migration.Phase;
import io.shardsmith.admin.adopt.PlainTable.PlainIndex;
import io.shardsmith.runtime.catalog.TableCheck;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.LocalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares a table's primary key and indexes with the model's. Other writers know nothing of global
 * indexes, so until they are fenced off, an ordinary unique index stands in for each unique one,
 * and for a primary key that was widened.
 */
final class IndexSurvey {
  /** The kind of name that such an index has. */
  static final String STAND_IN = "unique";

  private final Surveyor.Subject subject;
  private final Migration migration;
  private final PlainSql sql;

  IndexSurvey(Surveyor.Subject subject) {
    this.subject = subject;
    this.migration = subject.migration();
    this.sql = subject.sql();
  }

  /** The unique indexes that must go before there is a second node. */
  static List<PlainIndex> standIns(Table table, PlainTable plain) {
    List<String> keyless = TableCheck.keylessIndexes(table, List.of(), plain.live());
    return plain.indexes().entrySet().stream()
        .filter(
            it -> keyless.contains(it.getKey()) || it.getKey().startsWith(Names.prefix(STAND_IN)))
        .map(Map.Entry::getValue)
        .filter(index -> index.columns().stream().noneMatch(PlainSchema::isOurs))
        .toList();
  }

  /** Whether one of its table's global indexes promises all that a unique index does. */
  static boolean hasSuccessor(PlainIndex index, List<GlobalIndex> globals) {
    return globals.stream()
        .anyMatch(it -> it.unique() && index.columns().containsAll(Surveyor.namesOf(it.columns())));
  }

  void check(Table table, PlainTable plain) {
    var unique = new HashSet<Set<String>>();
    plain.indexes().values().stream()
        .filter(index -> index.unique() && !index.primary())
        .forEach(index -> unique.add(Set.copyOf(index.columns())));
    checkPrimaryKey(table, plain, unique);
    unique.add(Set.copyOf(Surveyor.namesOf(table.primaryKey())));
    for (GlobalIndex index : subject.globalIndexesOf(table)) {
      checkName(plain, index);
      List<String> term = Surveyor.namesOf(index.columns());
      if (index.unique()
          && term.stream().noneMatch(PlainSchema::isOurs)
          && unique.add(Set.copyOf(term))) {
        guardTerm(plain, index, term);
      }
    }
    subject.model().localIndexes().stream()
        .filter(index -> index.table().name().equals(table.name()))
        .forEach(index -> checkLocal(plain, index));
    standIns(table, plain).forEach(index -> checkSuccessor(table, index));
  }

  /** Adds the indexes of a table that the migration creates. */
  void create(Table table) {
    subject.model().localIndexes().stream()
        .filter(index -> index.table().name().equals(table.name()))
        .forEach(index ->
            migration.add(Phase.NEW_OBJECTS, index.ddl().statements(sql.vendor.dialect())));
    subject.globalIndexesOf(table).stream()
        .filter(GlobalIndex::unique)
        .map(index -> Surveyor.namesOf(index.columns()))
        .filter(term -> term.stream().noneMatch(PlainSchema::isOurs))
        .forEach(term -> addStandIn(Phase.NEW_OBJECTS, table.name(), term));
  }

  /** The order matters too, since keyed calls and scans go by the key's first columns. */
  private void checkPrimaryKey(Table table, PlainTable plain, Set<Set<String>> unique) {
    List<String> old = plain.primaryKeyColumns();
    List<String> wanted = Surveyor.namesOf(table.primaryKey());
    if (old.equals(wanted)) {
      return;
    }
    String problem =
        "%s, and the model's is %s"
            .formatted(
                old.isEmpty() ? "it has no primary key" : "its primary key is " + old, wanted);
    if (!wanted.containsAll(old)) {
      migration.refuse(table.name(), problem, "mark each column of its primary key @Id");
      return;
    }
    boolean widens = !old.isEmpty() && old.size() < wanted.size();
    migration.closes(
        table.name(),
        problem,
        widens
            ? "widens it, and keeps " + old + " unique until other writers are fenced off"
            : "changes it");
    if (widens && unique.add(Set.copyOf(old))) {
      addStandIn(Phase.INDEXES, plain.name(), old);
    }
    sql.replacePrimaryKey(migration, plain, wanted);
  }

  private void guardTerm(PlainTable plain, GlobalIndex index, List<String> term) {
    String duplicates =
        "%s where %s group by %s having count(*) > 1"
            .formatted(
                sql.name(plain.name()),
                term.stream().map(it -> sql.name(it) + " is not null").collect(joining(" and ")),
                sql.names(term));
    if (plain.columns().keySet().containsAll(term) && subject.anyRow(duplicates)) {
      migration.refuse(
          plain.name(),
          "several rows have one term of unique index " + index.name(),
          "change or delete the extra rows; find them with select %s from %s"
              .formatted(sql.names(term), duplicates));
    } else {
      migration.closes(
          plain.name(),
          "nothing keeps " + term + " unique, as global index " + index.name() + " promises",
          "adds a unique index that does, until other writers are fenced off");
      addStandIn(Phase.INDEXES, plain.name(), term);
    }
  }

  private void addStandIn(Phase phase, String table, List<String> columns) {
    String name = Names.of(STAND_IN, table + "_" + String.join("_", columns));
    migration.add(
        phase, sql.createIndex(name, sql.indexDdl(name, table, true, sql.names(columns))));
  }

  private void checkName(PlainTable plain, GlobalIndex index) {
    for (PlainTable any : subject.schema().tables().values()) {
      PlainIndex namesake = any.indexes().get(index.name());
      if (namesake != null
          && !(any.name().equals(plain.name())
              && namesake.columns().contains(Table.TOKEN_COLUMN))) {
        migration.closes(
            any.name(), "index " + index.name() + " has a global index's name", "renames it");
        migration.add(
            Phase.INDEXES,
            sql.renameIndex(any.name(), namesake.exactName(), Names.beside(index.name(), "old")));
      }
    }
  }

  private void checkLocal(PlainTable plain, LocalIndex index) {
    PlainIndex live = plain.indexes().get(index.name());
    if (live == null) {
      migration.closes(plain.name(), "index " + index.name() + " is missing", "creates it");
      for (String ddl : index.ddl().statements(sql.vendor.dialect())) {
        migration.add(Phase.NEW_OBJECTS, sql.createIndex(index.name(), ddl));
      }
    } else if (index.unique() && !live.unique()) {
      migration.refuse(
          plain.name(),
          "index " + index.name() + " is not unique, and the model's is",
          "drop it, or give the model's another name");
    }
  }

  /** A unique index of the user's may go only if a global one takes over its promise. */
  private void checkSuccessor(Table table, PlainIndex index) {
    if (!hasSuccessor(index, subject.globalIndexesOf(table))
        && !PlainSchema.isOurs(index.exactName())) {
      migration.refuse(
          table.name(),
          "unique index %s on %s lacks the shard key, so it would hold only within one node"
              .formatted(index.exactName(), index.columns()),
          "declare a unique @GlobalIndex on those columns, add the shard key to it, or drop it");
    }
  }
}
