package io.shardsmith.processor.plan.result;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Suggestions;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.model.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The wording of what can go wrong between a result's columns and its type. */
final class ResultFindings {
  private ResultFindings() {}

  static Finding severalColumns(JavaType type, int count) {
    return mismatch(
            "a %s holds one column, and the query gives %d".formatted(type.display(), count))
        .withHelp("select one column, or return a record with a component for each");
  }

  static Finding noColumn(String what, String column, List<String> names, String alias) {
    return Finding.error(
            Tag.UNKNOWN_COLUMN, "the result has no column %s for %s".formatted(column, what))
        .withHelp(Suggestions.help(column, names, "named columns of the result"))
        .withHelp("select it, or name an expression with `as %s`".formatted(alias));
  }

  static Finding columnTaken(String what, String column, String takenBy) {
    return Finding.error(Tag.UNKNOWN_COLUMN, "the result has no column left for " + what)
        .withNote("%s already fills %s".formatted(column, takenBy))
        .withHelp("select a column for each; start a nested one's name with its component's");
  }

  static Finding ambiguousColumn(String what, String column, String alias) {
    return mismatch(
            "several columns are named %s, and any of them could fill %s".formatted(column, what))
        .withHelp("let only the one that you mean be named " + alias);
  }

  static Finding ambiguousUse(Target.Field field, Table table, List<String> uses) {
    return mismatch("cannot tell which use of %s fills %s".formatted(table.name(), field.name()))
        .withNote("the result has all the columns of " + String.join(" and of ", uses))
        .withHelp("name it after the component: `%s %s`".formatted(table.name(), field.column()));
  }

  static Finding doesNotFit(
      String what, ValueType target, SqlType source, Optional<ValueType> declared) {
    JavaType fitting = declared.map(ValueType::javaType).orElse(JavaType.of(source.storedClass()));
    String column = source.name().toLowerCase(Locale.ROOT);
    String problem =
        source.isNumeric() && target.sqlType().isNumeric()
            ? "which cannot hold every value of this " + column + " column"
            : "and this column is " + column;
    return mismatch(what + " is " + target.javaType().display() + ", " + problem)
        .withHelp("declare it as %s, or cast the column".formatted(fitting.display()));
  }

  static Finding otherDomain(String what, ValueType target, ValueType source) {
    String stored = source.javaType().display();
    return mismatch(
            "%s is %s, which lacks some constants of this column's %s"
                .formatted(what, target.javaType().display(), stored))
        .withHelp("declare it as " + stored);
  }

  static Finding nestedInUnchecked(Target.Composite record, Target.Field field) {
    return mismatch(
            "no single column can fill %s.%s".formatted(record.type().simpleName(), field.name()))
        .withNote("the columns of @Unchecked SQL are found by label, so its records cannot nest")
        .withHelp("return a record whose components are all of column types");
  }

  static Finding childMayBeAllNull(JavaType child) {
    return mismatch(
            "cannot tell a missing %s from one whose columns are all null"
                .formatted(child.display()))
        .withHelp("add a component for a column that is not null in its table, such as its id");
  }

  static Finding childSharesTable(JavaType child, String use) {
    return mismatch("cannot tell which rows make one %s".formatted(child.display()))
        .withNote("it takes columns of %s, as its parent does, and of another table".formatted(use))
        .withHelp("fill it without the columns of " + use);
  }

  static Finding parentWithoutKey(JavaType parent, String use, List<String> key) {
    return mismatch("cannot tell which rows belong to one %s".formatted(parent.display()))
        .withNote("two rows of %s may agree on every column that is selected".formatted(use))
        .withHelp(
            key.stream()
                .map(column -> use + "." + column)
                .collect(joining(", ", "select ", " too")));
  }

  static Finding repeatedChildren(JavaType parent, JavaType list) {
    return mismatch("the join would repeat the elements of %s".formatted(list.display()))
        .withNote(
            "%s has several collections, and each multiplies the rows of the others"
                .formatted(parent.display()))
        .withHelp("make it a Set or a list of entities, or read it with a query of its own");
  }

  private static Finding mismatch(String problem) {
    return Finding.error(Tag.TYPE_MISMATCH, problem);
  }
}
