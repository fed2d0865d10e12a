package io.shardsmith.processor.read.repository;

import static io.shardsmith.processor.read.repository.MethodFindings.invalid;
import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Suggestions;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import java.util.Collection;
import java.util.List;

/** The wording of what can be wrong with a method's parameters. */
final class InputFindings {
  private InputFindings() {}

  static Finding unbindable(String path, JavaType type) {
    return Finding.error(
            Tag.TYPE_MISMATCH, "%s is %s, which fits no column".formatted(path, type.display()))
        .withHelp("pass a column type or a collection of one, or name a record's component")
        .withHelp("or add a converter for it to @ShardedDatabase");
  }

  static Finding notJson(JavaType type) {
    return Finding.error(Tag.TYPE_MISMATCH, "@Json marks text, and this is " + type.display())
        .withHelp("pass a String, or a type that is stored as one");
  }

  static Finding notAColumn(String name, Entity entity) {
    List<String> names = entity.components().stream().map(Component::name).toList();
    return Finding.error(
            Tag.UNKNOWN_COLUMN,
            "the parameter %s names no column of %s".formatted(name, entity.table().name()))
        .withHelp(Suggestions.help(name, names, "components of " + entity.type().simpleName()));
  }

  static Finding unused(String name) {
    return Finding.warning(Tag.UNUSED_PARAMETER, "the SQL does not use the parameter " + name)
        .withHelp("name it as :" + name + ", or remove it");
  }

  static Finding lostNames(CharSequence type) {
    return Finding.error(
            Tag.UNKNOWN_PARAMETER,
            "the class file of " + type + " does not hold the names of this method's parameters")
        .withHelp("compile " + type + " with -parameters, or declare the method again in source");
  }

  static Finding tooManyBinds(int values, int collections) {
    return Finding.error(
            Tag.UNSUPPORTED_SQL,
            "a statement can name at most %d values and %d collections"
                .formatted(values, collections))
        .withHelp("pass many values as one collection, with `in (:values)`");
  }

  static Finding sameRole(String first, String second) {
    return invalid("%s is for the same purpose as %s".formatted(second, first))
        .withHelp("take one PageRequest, one Condition and one list of sort fields at most");
  }

  static Finding pageAndRequest() {
    return invalid("a Page and a PageRequest go together")
        .withHelp("take a PageRequest and return a Page, or do neither");
  }

  static Finding onlyForCheckedReads() {
    return invalid("only a checked read can take a PageRequest, a Condition or sort fields")
        .withHelp("write the condition and the order in the SQL");
  }

  static Finding noJooqIntegration() {
    return invalid("a jOOQ parameter needs Shardsmith's jOOQ integration")
        .withHelp("add the dependency io.shardsmith:shardsmith-jooq");
  }

  static Finding uncheckedReplicated(Table table) {
    return invalid(table.name() + " is replicated, so it has no key to route by")
        .withHelp("name a sharded entity; SQL that is not checked may read replicated tables");
  }

  static Finding keyParts(Table table, int named) {
    String key = table.shardKey().stream().map(Column::name).collect(joining(", ", "(", ")"));
    return Finding.error(
            Tag.MISSING_SHARD_KEY,
            "the key of %s is %s, and @Unchecked names %d".formatted(table.name(), key, named))
        .withHelp("name one parameter for each part of the key, in order");
  }

  static Finding unknownKey(String path, Collection<String> paths) {
    return Finding.error(Tag.UNKNOWN_PARAMETER, "the key " + path + " is no parameter")
        .withHelp(Suggestions.help(path, paths, "parameters"));
  }

  static Finding keyType(String path, Table table, Column column) {
    return Finding.error(
            Tag.TYPE_MISMATCH,
            "%s cannot hold the key %s.%s".formatted(path, table.name(), column.name()))
        .withHelp("name a parameter of the key's own type");
  }
}
