package io.shardsmith.processor.write.ddl;

import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A schema's DDL, in an order that its foreign keys allow. Each statement is rendered once. */
public final class SchemaDdl {
  /** A foreign key in a circle, which is added once its target has been created. */
  private record Postponed(Table table, ForeignKey key) {}

  private record Subject(String name, Dialect dialect) {}

  private final List<Table> order = new ArrayList<>();
  private final Map<Subject, List<String>> statements = new HashMap<>();

  public SchemaDdl(Schema schema) {
    Set<String> visited = new HashSet<>();
    schema.tables().forEach(table -> addAfterTargets(table, schema, visited));
    Set<String> created = new HashSet<>();
    Map<String, List<Postponed>> waiting = new HashMap<>();
    for (Table table : order) {
      created.add(table.name());
      List<ForeignKey> ready = new ArrayList<>();
      for (ForeignKey key : table.foreignKeys()) {
        if (created.contains(key.target())) {
          ready.add(key);
        } else {
          waiting
              .computeIfAbsent(key.target(), _ -> new ArrayList<>())
              .add(new Postponed(table, key));
        }
      }
      for (Dialect dialect : Dialect.values()) {
        render(table, ready, waiting.getOrDefault(table.name(), List.of()), dialect);
      }
    }
  }

  public List<Table> creationOrder() {
    return List.copyOf(order);
  }

  /** The statements that create the table or index of that name. */
  public List<String> statements(String name, Dialect dialect) {
    return requireNonNull(statements.get(new Subject(name, dialect)));
  }

  /** Every statement, as a script for one node. */
  public String script(Dialect dialect) {
    var script = new StringBuilder();
    for (Table table : order) {
      script.append('\n');
      Stream.concat(
              Stream.of(table.name()), table.indexesOnEachNode().stream().map(LocalIndex::name))
          .flatMap(name -> statements(name, dialect).stream())
          .forEach(statement -> script.append(statement).append(";\n"));
    }
    return script.toString();
  }

  private void render(
      Table table, List<ForeignKey> ready, List<Postponed> postponed, Dialect dialect) {
    List<String> creating = new ArrayList<>(List.of(new TableDdl(table, dialect).create(ready)));
    postponed.forEach(each -> creating.add(new TableDdl(each.table(), dialect).add(each.key())));
    statements.put(new Subject(table.name(), dialect), creating);
    for (GlobalIndex index : table.globalIndexes()) {
      if (index.isEventual()) {
        Table entries = EntryTables.of(table, index);
        statements.put(
            new Subject(entries.name(), dialect),
            List.of(new TableDdl(entries, dialect).create(List.of())));
      }
    }
    for (LocalIndex index : table.indexesOnEachNode()) {
      statements.put(
          new Subject(index.name(), dialect), IndexDdl.statements(table, index, dialect));
    }
  }

  /** A depth-first walk with a stack of its own, as a chain of references may be long. */
  private void addAfterTargets(Table start, Schema schema, Set<String> visited) {
    Deque<Table> path = new ArrayDeque<>();
    if (visited.add(start.name())) {
      path.push(start);
    }
    while (!path.isEmpty()) {
      Optional<String> next =
          path.getFirst().foreignKeys().stream()
              .map(ForeignKey::target)
              .filter(target -> !visited.contains(target))
              .findFirst();
      if (next.isPresent()) {
        visited.add(next.get());
        path.push(schema.table(next.get()).orElseThrow());
      } else {
        order.add(path.pop());
      }
    }
  }
}
