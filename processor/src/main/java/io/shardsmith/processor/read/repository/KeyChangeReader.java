package io.shardsmith.processor.read.repository;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.ReadContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.type.TypeMirror;

/** Reads {@code @ChangeKey} methods, and finds the tables whose rows go along. */
final class KeyChangeReader {
  private final ReadContext context;
  private final DatabaseModel database;

  KeyChangeReader(ReadContext context) {
    this.context = context;
    this.database = context.database();
  }

  Operation.KeyChange read(Declaration method) {
    if (method.parameters().isEmpty()) {
      throw method.refuse(KeyChangeFindings.noEntity());
    }
    Declaration.Declared first = method.parameters().getFirst();
    JavaType type = first.type().javaType();
    Entity entity =
        database
            .entity(type)
            .orElseThrow(
                () -> new Refusal(MethodFindings.notAnEntity(type, database), first.element()));
    Table table = entity.table();
    if (!table.isSharded()) {
      throw new Refusal(KeyChangeFindings.replicated(table), first.element());
    }
    List<ValueType> key = keyOf(method, entity);
    JavaType returned = method.returned().javaType();
    if (!returned.equals(type) && !returned.equals(JavaType.of(void.class))) {
      throw method.refuse(KeyChangeFindings.returns(returned, type));
    }
    boolean wholeKey =
        table.group().orElseThrow().equals(table.name())
            && table.primaryKey().equals(table.shardKey());
    List<Entity> members = membersOf(entity, wholeKey);
    members.forEach(member -> requireCopyable(method, member));
    requireNoneLeftBehind(method, members);
    return new Operation.KeyChange(entity, key, wholeKey, members, returned.equals(type));
  }

  private List<ValueType> keyOf(Declaration method, Entity entity) {
    List<Component> key =
        entity.table().shardKey().stream().map(c -> entity.componentOf(c).orElseThrow()).toList();
    List<Typed> given =
        method.parameters().stream().skip(1).map(Declaration.Declared::type).toList();
    if (!given.stream()
        .map(type -> type.javaType().boxed())
        .toList()
        .equals(key.stream().map(part -> part.type().javaType().boxed()).toList())) {
      throw method.refuse(KeyChangeFindings.newKey(key));
    }
    return given.stream()
        .map(type -> context.valueTypes().of(type.mirror()).orElseThrow())
        .toList();
  }

  private List<Entity> membersOf(Entity head, boolean wholeKey) {
    List<Entity> members = new ArrayList<>(List.of(head));
    Set<String> tables = new HashSet<>(Set.of(head.table().name()));
    for (int next = 0; next < members.size(); next++) {
      String parent = members.get(next).table().name();
      for (Entity other : database.entities()) {
        Table table = other.table();
        boolean belongs =
            wholeKey
                ? table.group().equals(head.table().group())
                : table.foreignKeys().stream().anyMatch(key -> key.target().equals(parent));
        if (belongs && tables.add(table.name())) {
          members.add(other);
        }
      }
    }
    return members;
  }

  private static void requireCopyable(Declaration method, Entity member) {
    Table table = member.table();
    if (table.routedId().isPresent()) {
      throw method.refuse(KeyChangeFindings.routedId(table));
    }
    for (Column column : table.columns()) {
      if (!column.inRecord()) {
        throw method.refuse(KeyChangeFindings.extraColumn(table, column));
      }
    }
  }

  /** Without a foreign key to its parent, nothing says which of a child's rows are the parent's. */
  private void requireNoneLeftBehind(Declaration method, List<Entity> members) {
    for (Entity other : database.entities()) {
      Optional<Entity> parent = parentOf(other).filter(members::contains);
      if (parent.isPresent() && !members.contains(other)) {
        throw method.refuse(KeyChangeFindings.leftBehind(other, parent.get()));
      }
    }
  }

  private Optional<Entity> parentOf(Entity entity) {
    return Annotated.find(
            context.elements().getTypeElement(entity.type().qualifiedName()), Colocate.class)
        .flatMap(
            colocate -> database.entity(JavaTypes.of(colocate.get("value", TypeMirror.class))));
  }
}
