package io.shardsmith.processor.read.repository;

import static io.shardsmith.processor.read.repository.MethodFindings.invalid;
import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import java.util.List;

/** The wording of what can be wrong with a {@code @ChangeKey} method. */
final class KeyChangeFindings {
  private KeyChangeFindings() {}

  static Finding noEntity() {
    return invalid("nothing says which row is to change its key")
        .withHelp("take the entity, then each part of its new key");
  }

  static Finding replicated(Table table) {
    return invalid(table.name() + " is replicated, so it has no shard key to change")
        .withHelp("use @Delete and @Insert");
  }

  static Finding newKey(List<Component> key) {
    String parameters =
        key.stream()
            .map(part -> part.type().javaType().display() + " " + part.name())
            .collect(joining(", "));
    return Finding.error(Tag.TYPE_MISMATCH, "the parameters after the entity must be its new key")
        .withHelp("take " + parameters);
  }

  static Finding returns(JavaType returned, JavaType entity) {
    return Finding.error(Tag.TYPE_MISMATCH, "a change of key cannot return " + returned.display())
        .withHelp("return void or " + entity.display());
  }

  static Finding routedId(Table table) {
    return invalid("the routed ids of " + table.name() + " belong to their keys")
        .withHelp("delete its rows and insert them with new ids, in a distributed transaction");
  }

  static Finding extraColumn(Table table, Column column) {
    return invalid(
            "the extra column %s.%s would not be copied".formatted(table.name(), column.name()))
        .withHelp("make it a component, or move the rows yourself in a distributed transaction");
  }

  static Finding leftBehind(Entity child, Entity parent) {
    String name = parent.type().simpleName();
    return invalid(
            "cannot tell which rows of %s belong to one %s".formatted(child.table().name(), name))
        .withHelp("give %s a @ForeignKey(%s.class)".formatted(child.type().simpleName(), name));
  }
}
