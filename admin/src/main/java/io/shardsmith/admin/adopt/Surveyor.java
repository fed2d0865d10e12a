package io.shardsmith.admin.adopt;

import static java.util.stream.Collectors.toSet;

import io.shardsmith.admin.Survey;
import io.shardsmith.admin.access.MigrationHistory;
import io.shardsmith.admin.adopt.Migration.Phase;
import io.shardsmith.admin.model.ModelFile;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Holds a plain database against a model. It only reads. */
final class Surveyor {
  private final Subject subject;
  private final Migration migration;
  private final PlainSql sql;
  private final BiPredicate<String, String> isGeneratedId;

  /**
   * What the parts of a survey share.
   *
   * @param tables the model's tables that the database has, under names that it can find
   */
  record Subject(
      Session session,
      PlainSql sql,
      Model model,
      Map<String, Table> tables,
      PlainSchema schema,
      Migration migration) {

    /** Whether some row comes of {@code from}, which may have a condition. */
    boolean anyRow(String from) {
      return session.query(BoundSql.system("select 1 from " + from + " limit 1"), Cursor::next);
    }

    List<GlobalIndex> globalIndexesOf(Table table) {
      return model.globalIndexes().stream()
          .filter(index -> index.table().name().equals(table.name()))
          .toList();
    }
  }

  Surveyor(Session session, Model model) {
    Map<String, String> ids = ModelFile.generatedIds(model);
    this(session, model, (table, column) -> column.equals(ids.get(table)));
  }

  /** With a test of whether a table's column is a generated id. */
  Surveyor(Session session, Model model, BiPredicate<String, String> isGeneratedId) {
    this.isGeneratedId = isGeneratedId;
    this.sql = PlainSql.of(session.vendor());
    this.migration = new Migration();
    this.subject =
        new Subject(
            session, sql, model, new LinkedHashMap<>(), PlainSchema.read(session), migration);
  }

  static List<String> namesOf(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  Survey run() {
    for (Table table : subject.model().tables()) {
      subject
          .schema()
          .find(table.name())
          .ifPresentOrElse(plain -> admit(table, plain), () -> create(table));
    }
    var keys = new KeySources(subject);
    var columns = new ColumnSurvey(subject, keys, isGeneratedId);
    var indexes = new IndexSurvey(subject);
    for (Table table : subject.tables().values()) {
      PlainTable plain = subject.schema().table(table.name());
      columns.check(table, plain);
      indexes.check(table, plain);
      checkTriggers(table);
    }
    keys.fill();
    subject.schema().references().forEach(new ReferenceSurvey(subject, keys, columns)::check);
    Set<String> modelled = subject.model().tables().stream().map(Table::name).collect(toSet());
    return migration.asSurvey(
        subject.schema().tables().keySet().stream()
            .filter(name -> !modelled.contains(name) && !PlainSchema.isOurs(name))
            .filter(name -> !name.equals(MigrationHistory.TABLE))
            .toList(),
        SystemTables.existIn(subject.session()));
  }

  private void create(Table table) {
    migration.closes(table.name(), "the table is missing", "creates it");
    migration.add(Phase.NEW_OBJECTS, table.ddl().statements(sql.vendor.dialect()));
    new IndexSurvey(subject).create(table);
  }

  /** What is refused here would make every other finding about the table wrong. */
  private void admit(Table table, PlainTable plain) {
    Optional<String> misspelt =
        Stream.concat(
                Stream.of(plain.exactName()).filter(name -> !sql.findsInLowerCase(name, true)),
                plain.columns().values().stream()
                    .map(PlainTable.Details::exactName)
                    .filter(name -> !sql.findsInLowerCase(name, false)))
            .findFirst();
    Optional<String> engine =
        plain.live().columns().values().stream()
            .flatMap(column -> Stream.of(column.type().split(" in a table of engine ")).skip(1))
            .findFirst();
    if (misspelt.isPresent()) {
      migration.refuse(
          table.name(),
          "the name " + misspelt.get() + " has capitals, and the model's SQL has none",
          "rename the table and its columns to lower case");
    } else if (engine.isPresent()) {
      migration.refuse(
          table.name(),
          "its engine " + engine.get() + " has no transactions",
          "run " + sql.alter(table.name(), "engine = InnoDB"));
    } else if (plain.partitioned()) {
      migration.refuse(
          table.name(), "it is partitioned", "copy its rows into a table without partitions");
    } else {
      subject.tables().put(table.name(), table);
    }
  }

  private void checkTriggers(Table table) {
    for (PlainSchema.Trigger trigger : subject.schema().triggers()) {
      if (trigger.table().equals(table.name()) && !PlainSchema.isOurs(trigger.exactName())) {
        migration.refuse(
            table.name(),
            "trigger %s would fire again for each row that gets its token or is copied to a node"
                .formatted(trigger.exactName()),
            "do its work in the application, and drop it");
      }
    }
  }
}
