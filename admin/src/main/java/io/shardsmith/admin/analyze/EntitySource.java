package io.shardsmith.admin.analyze;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.analyze.Entity.Component;
import io.shardsmith.admin.analyze.Grouping.Member;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.Reference;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes one record, with the constraints that a cluster can keep. */
final class EntitySource {
  /** MariaDB's 3,072 bytes, less room for the parts that are not text. */
  private static final int MOST_INDEXED_CHARACTERS = 700;

  private static final int MOST_PRIMITIVES = 120;

  private final Design design;
  private final Map<String, Entity> entities;
  private final Entity entity;
  private final List<String> notes;
  private final List<String> onRecord = new ArrayList<>();
  private final Map<Component, List<String>> onComponent = new HashMap<>();
  private final Map<Component, Integer> longestIndexed = new HashMap<>();

  EntitySource(Design design, Map<String, Entity> entities, Entity entity, List<String> notes) {
    this.design = design;
    this.entities = entities;
    this.entity = entity;
    this.notes = new ArrayList<>(notes);
  }

  String text() {
    place();
    indexed(entity.primaryKey());
    entity.table().shape().uniques().forEach(this::addUnique);
    var advice = new Advice(design.members());
    entity.table().shape().references().stream()
        .filter(reference -> advice.isEnforceable(entity.table(), reference))
        .forEach(this::addForeignKey);
    noteDifferences();
    var out = new StringBuilder();
    notes.forEach(note -> out.append("  // Note: ").append(Names.harmless(note)).append(".\n"));
    onRecord.stream().distinct().forEach(line -> out.append("  ").append(line).append('\n'));
    return entity.components().stream()
        .map(this::sourceOf)
        .collect(
            joining(",\n      ", out + "  record " + entity.javaName() + "(\n      ", ") {}\n"));
  }

  private String sourceOf(Component component) {
    boolean boxed = entity.components().size() > MOST_PRIMITIVES;
    return new ComponentSource(
            design.dialect(), component, longestIndexed.getOrDefault(component, 0), boxed)
        .text(onComponent.getOrDefault(component, List.of()));
  }

  private void place() {
    onRecord.add("@Table(\"" + entity.sqlName() + "\")");
    Member member = design.members().get(entity.table().name());
    if (member == null) {
      onRecord.add("@Replicated");
    } else if (!member.root().table().equals(entity.table())) {
      Entity root = requireNonNull(entities.get(member.root().table().name()));
      onRecord.add("@Colocate(" + root.javaName() + ".class)");
    }
  }

  private void addUnique(List<ColumnShape> columns) {
    Optional<List<Component>> found = entity.indexable(columns);
    if (found.isEmpty()) {
      notes.add("a unique index with " + columns.getFirst().name() + " is left out, for its type");
      return;
    }
    List<Component> components = found.get();
    boolean isLocal = entity.key().map(components::contains).orElse(true);
    String kind = isLocal ? "@LocalIndex" : "@GlobalIndex";
    indexed(components);
    if (components.size() == 1) {
      annotate(components.getFirst(), kind + "(unique = true)");
    } else {
      onRecord.add(kind + "(value = " + arrayOf(components) + ", unique = true)");
    }
  }

  private void addForeignKey(Reference reference) {
    Entity target = entities.get(reference.target());
    List<Component> parts = target == null ? List.of() : partsOf(reference, target);
    if (target == null || parts.isEmpty()) {
      notes.add(
          "its foreign key to %s is left out, as it does not match that record's primary key"
              .formatted(reference.target()));
      return;
    }
    indexed(parts);
    String name = target.javaName() + ".class";
    if (parts.size() == (target.key().isPresent() ? 2 : 1)) {
      annotate(parts.getLast(), "@ForeignKey(" + name + ")");
    } else if (parts.size() == 1) {
      onRecord.add("@ForeignKey(" + name + ")");
    } else {
      onRecord.add("@ForeignKey(value = " + name + ", components = " + arrayOf(parts) + ")");
    }
  }

  /** The components that match the target's primary key; none unless all of it is matched. */
  private List<Component> partsOf(Reference reference, Entity target) {
    List<Component> own = entity.indexable(reference.columns()).orElse(List.of());
    var parts = new ArrayList<Component>();
    for (Component wanted : target.primaryKey()) {
      ColumnShape live = wanted.live();
      int position = live == null ? -1 : reference.targetColumns().indexOf(live.name());
      (position >= 0 && !own.isEmpty()
              ? Optional.of(own.get(position))
              : entity.key().filter(_ -> wanted.isKey()))
          .filter(part -> typeOf(part) == typeOf(wanted))
          .ifPresent(parts::add);
    }
    boolean matches = parts.size() == target.primaryKey().size() && parts.containsAll(own);
    return matches && !own.isEmpty() ? parts : List.of();
  }

  private void noteDifferences() {
    if (!entity.sqlName().equals(entity.table().name())) {
      notes.add("rename the table " + entity.table().name() + " to " + entity.sqlName());
    }
    int kept = 0;
    for (Component component : entity.components()) {
      ColumnShape live = component.live();
      if (live != null) {
        kept++;
        if (!live.name().equals(component.sqlName())) {
          notes.add("rename the column " + live.name() + " to " + component.sqlName());
        }
        if (live.type() == null) {
          notes.add(live.name() + " has the type " + live.typeName() + ", and is text here");
        }
        if (live.autoIncrement() && entity.key().isPresent()) {
          notes.add("each node would count " + live.name() + " by itself, so use a generated id");
        }
      }
    }
    if (kept < entity.table().shape().columns().size()) {
      notes.add("the columns past the limit of a table are left out");
    }
  }

  private void indexed(List<Component> index) {
    long texts =
        index.stream()
            .filter(it -> typeOf(it) == SqlType.TEXT || typeOf(it) == SqlType.BINARY)
            .count();
    int share = (int) (MOST_INDEXED_CHARACTERS / Math.max(1, texts));
    index.forEach(component -> longestIndexed.merge(component, share, Math::min));
  }

  private void annotate(Component component, String annotation) {
    onComponent.computeIfAbsent(component, _ -> new ArrayList<>()).add(annotation);
  }

  private SqlType typeOf(Component component) {
    return ComponentSource.typeOf(design.dialect(), component.form());
  }

  private static String arrayOf(List<Component> components) {
    return components.stream().map(Component::javaName).collect(joining("\", \"", "{\"", "\"}"));
  }
}
