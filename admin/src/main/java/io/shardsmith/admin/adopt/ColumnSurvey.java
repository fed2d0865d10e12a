package io.shardsmith.admin.adopt;

import io.shardsmith.admin.adopt.Migration.Phase;
import io.shardsmith.admin.adopt.PlainTable.Numbering;
import io.shardsmith.runtime.catalog.NodeSchema.LiveColumn;
import io.shardsmith.runtime.catalog.TableCheck;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** Compares a table's columns with the model's. The migration never changes a value. */
final class ColumnSurvey {
  private final Surveyor.Subject subject;
  private final Migration migration;
  private final PlainSql sql;
  private final KeySources keys;
  private final BiPredicate<String, String> isGeneratedId;
  private final Set<List<String>> retyped = new HashSet<>();

  ColumnSurvey(
      Surveyor.Subject subject, KeySources keys, BiPredicate<String, String> isGeneratedId) {
    this.subject = subject;
    this.migration = subject.migration();
    this.sql = subject.sql();
    this.keys = keys;
    this.isGeneratedId = isGeneratedId;
  }

  boolean retypes(String table, String column) {
    return retyped.contains(List.of(table, column));
  }

  void check(Table table, PlainTable plain) {
    var ddl = new ModelledDdl(sql.vendor, table);
    for (Column column : table.columns()) {
      Optional<LiveColumn> live = plain.column(column.name());
      if (live.isPresent()) {
        compare(table, plain, column, live.get(), ddl);
      } else if (!keys.fills(table, column.name())) {
        addColumn(table, column.name(), ddl);
      }
    }
    table.extraColumns().stream()
        .filter(name -> plain.column(name).isEmpty())
        .forEach(name -> addColumn(table, name, ddl));
    plain.live().columns().forEach((name, live) -> checkAny(table, plain, name, live));
    Column routed = table.routedId();
    if (routed != null
        && plain.column(Table.TOKEN_COLUMN).isEmpty()
        && subject.anyRow(sql.name(table.name()))) {
      migration.refuse(
          table.name(),
          "the values of " + routed.name() + " were not made as routed ids",
          "take routed off its @GeneratedId, and find rows by a unique @GlobalIndex");
    }
  }

  private void addColumn(Table table, String column, ModelledDdl ddl) {
    String problem = "column " + column + " is missing";
    if (PlainSchema.isOurs(column)) {
      migration.refuse(
          table.name(),
          "a global index ignores case, and other writers would not fill its column " + column,
          "store the text in one case, and take ignoreCase off");
    } else if (Surveyor.namesOf(table.shardKey()).contains(column)) {
      migration.refuse(
          table.name(),
          "shard key " + column + " is missing, and no foreign key gives it to every row",
          "add and fill it, or add a foreign key without nulls to the row that has it");
    } else if (ddl.fillsItself(column) || !subject.anyRow(sql.name(table.name()))) {
      migration.closes(table.name(), problem, "adds it");
      migration.add(
          Phase.COLUMNS,
          sql.alter(
              table.name(), "add column " + sql.name(column) + " " + ddl.definitionOf(column)));
    } else {
      migration.refuse(
          table.name(),
          problem + ", and the rows have no value for it",
          "make it @Nullable, or give its @Column a defaultValue");
    }
  }

  private void compare(
      Table table, PlainTable plain, Column column, LiveColumn live, ModelledDdl ddl) {
    String name = column.name();
    PlainTable.Details details = plain.details(name);
    String type = details.type() + details.collation();
    Optional<String> misfit = TableCheck.misfit(sql.vendor, column.asNullable(), live);
    if (misfit.isPresent()) {
      String problem = "column " + name + " " + misfit.get();
      Optional<String> wider = Widening.of(sql, column, live, details, ddl.typeOf(name));
      if (wider.isEmpty()) {
        migration.refuse(
            table.name(),
            problem + ", and converting it could change values",
            "give the component a type that fits, name this one in its @Column, or convert it yourself");
        return;
      }
      type = wider.get();
      retyped.add(List.of(table.name(), name));
      migration.closes(
          table.name(), problem, "makes it " + type + ", and writes wait if that copies the table");
      migration.add(Phase.COLUMNS, sql.retype(plain, name, type));
    }
    if (live.nullable() && !column.nullable() && !keys.fills(table, name)) {
      forbidNull(plain, name, type);
    }
  }

  private void forbidNull(PlainTable plain, String column, String type) {
    if (subject.anyRow(sql.name(plain.name()) + " where " + sql.name(column) + " is null")) {
      migration.refuse(
          plain.name(),
          "column " + column + " has nulls, and the model allows none",
          "fill them, or make the component @Nullable");
    } else {
      migration.closes(
          plain.name(), "column " + column + " allows null, and the model does not", "forbids it");
      migration.add(Phase.COLUMNS, sql.requireValue(plain, column, type));
    }
  }

  /** Checks a column, whether or not the model has it. */
  private void checkAny(Table table, PlainTable plain, String name, LiveColumn live) {
    boolean known =
        Surveyor.namesOf(table.columns()).contains(name)
            || table.extraColumns().contains(name)
            || PlainSchema.isOurs(name);
    if (!known && !live.nullable() && !live.hasDefault()) {
      migration.refuse(
          table.name(),
          "column " + name + " is not in the model, and needs a value in every insert",
          "add it to the entity, or give it a default");
    }
    if (table.group() == null && plain.details(name).setOnUpdate()) {
      migration.refuse(
          table.name(),
          "column " + name + " is set on update, so each node's copy would differ",
          "set it in the application, and drop its on update clause");
    }
    checkNumbering(table, name, plain.details(name).numbering());
  }

  /** Generated ids start at 2^40, so a sequence can serve other writers until they are fenced. */
  private void checkNumbering(Table table, String column, Numbering numbering) {
    if (numbering == Numbering.AUTO_INCREMENT) {
      migration.refuse(
          table.name(),
          "column %s is auto_increment, so two nodes would give the same number".formatted(column),
          "mark it @GeneratedId, and replace auto_increment with a default from a sequence, which serves other writers until they are fenced off");
    } else if (numbering != Numbering.NONE && !isGeneratedId.test(table.name(), column)) {
      migration.refuse(
          table.name(),
          "column %s comes from a sequence, so two nodes would give the same number"
              .formatted(column),
          "mark it @GeneratedId, and the sequence serves other writers until they are fenced off; or drop its default");
    } else if (numbering == Numbering.IDENTITY_ALWAYS) {
      migration.closes(
          table.name(), "column " + column + " refuses generated ids", "lets it take them");
      migration.add(
          Phase.COLUMNS,
          sql.alter(
              table.name(), "alter column " + sql.name(column) + " set generated by default"));
    }
  }
}
