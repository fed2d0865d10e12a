package io.shardsmith.processor.read.messaging;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import java.util.List;

/** The wording of what can be wrong with a message or a saga. */
final class ChannelFindings {
  private ChannelFindings() {}

  static Finding notAChannel(JavaType result, String annotation) {
    return invalid(result.display() + " needs a record marked @" + annotation)
        .withHelp(
            "give it such a record, without type parameters, and let the method take nothing");
  }

  static Finding badName(String name) {
    return invalid("\"" + name + "\" cannot be a stored name")
        .withHelp("set name to at most 64 letters, digits, dots or underscores");
  }

  static Finding nameTaken(String name, JavaType other) {
    return invalid(other.display() + " is also stored as " + name)
        .withHelp("set the name of one of them");
  }

  static Finding unsupported(JavaType type) {
    return invalid(type.display() + " cannot be stored in a message or a saga")
        .withHelp("use a type that fits one column, or register a converter for it");
  }

  static Finding noAttempts() {
    return invalid("attempts must be at least 1");
  }

  static Finding notSharded(JavaType type) {
    return invalid(type.display() + " is not a sharded entity of this database")
        .withHelp("name the entity whose shard key this is");
  }

  static Finding unknownComponent(String name, List<String> choices) {
    return invalid("the record has no component " + name)
        .withNote("its components are " + String.join(", ", choices));
  }

  static Finding keyDoesNotFit(List<Component> given, Table table, List<Component> wanted) {
    return Finding.error(Tag.TYPE_MISMATCH, describe(given) + " is not a key of " + table.name())
        .withNote("its shard key is " + describe(wanted))
        .withHelp("name components of those types, in that order, that are not nullable");
  }

  static Finding noSteps() {
    return invalid("a saga needs a step");
  }

  static Finding stepTwice(String run) {
    return invalid("two steps run " + run)
        .withNote("a running saga knows its place by that name")
        .withHelp("give each step a method of its own");
  }

  static Finding noUndo(String run) {
    return invalid("step " + run + " has no compensation, and a later step may fail")
        .withHelp("name a method in undo");
  }

  static Finding noHandler(String method, JavaType database) {
    return invalid("the record has no method " + method + " that generated code can call")
        .withHelp(
            "declare it as in: public void " + method + "(" + database.display() + " database)");
  }

  private static String describe(List<Component> components) {
    return components.stream()
        .map(it ->
            (it.column().nullable() ? "@Nullable " : "")
                + it.type().javaType().display()
                + " "
                + it.name())
        .collect(joining(", ", "(", ")"));
  }

  private static Finding invalid(String problem) {
    return Finding.error(Tag.INVALID_MESSAGE, problem);
  }
}
