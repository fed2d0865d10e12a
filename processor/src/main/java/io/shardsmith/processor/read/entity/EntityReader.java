package io.shardsmith.processor.read.entity;

import io.shardsmith.processor.check.schema.DatabaseFindings;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.Reporter;
import io.shardsmith.processor.read.ValueTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the entities that a {@code @ShardedDatabase} lists. */
public final class EntityReader {
  private final Reporter reporter;
  private final ValueTypes valueTypes;
  private final Namespace namespace = new Namespace();

  public EntityReader(Reporter reporter, ValueTypes valueTypes) {
    this.reporter = reporter;
    this.valueTypes = valueTypes;
  }

  /**
   * The entities, which are complete only if no error was reported. Each stage runs only if the one
   * before it found none, so that one mistake gives one error.
   */
  public List<Entity> read(Annotated database) {
    int errors = reporter.errorCount();
    List<Draft> all = readDrafts(database);
    if (reporter.errorCount() > errors) {
      return List.of();
    }
    var drafts = new Drafts(reporter, database.element().getSimpleName().toString(), all);
    if (reporter.errorCount() > errors) {
      return List.of();
    }
    return all.stream()
        .map(draft ->
            draft.toEntity(new ConstraintReader(reporter, namespace, drafts, draft).read()))
        .toList();
  }

  private List<Draft> readDrafts(Annotated database) {
    List<TypeMirror> listed = database.list("entities", TypeMirror.class);
    if (listed.isEmpty()) {
      reporter.report(DatabaseFindings.noEntities(), database, "entities");
    }
    var reader = new DraftReader(reporter, valueTypes);
    Set<JavaType> seen = new HashSet<>();
    List<Draft> drafts = new ArrayList<>();
    for (TypeMirror type : listed) {
      JavaType javaType = JavaTypes.of(type);
      Optional<Annotated> table =
          type.getKind() == TypeKind.DECLARED
              ? Annotated.find(JavaTypes.element(type), io.shardsmith.annotations.Table.class)
              : Optional.empty();
      if (table.isEmpty()) {
        reporter.report(DatabaseFindings.notAnEntity(javaType), database, "entities");
      } else if (!seen.add(javaType)) {
        reporter.report(DatabaseFindings.listedTwice(javaType), database, "entities");
      } else if (!valueTypes.isVisible(JavaTypes.element(type))) {
        reporter.report(DatabaseFindings.notVisible(javaType), database, "entities");
      } else {
        reader
            .read(JavaTypes.element(type), table.get())
            .ifPresent(draft -> {
              namespace
                  .claim(draft.table, "the table of " + draft.name())
                  .ifPresent(finding -> reporter.report(finding, table.get(), "value"));
              drafts.add(draft);
            });
      }
    }
    return drafts;
  }
}
