package io.shardsmith.processor.read.entity;

import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.check.change.Varying;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Distribution;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.GeneratedId;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;

/** An entity while it is being read: what is known of it before its neighbours are. */
final class Draft {
  /** A component, and the name of its column. */
  record Member(RecordComponentElement element, ValueType type, String column) {
    String name() {
      return element.getSimpleName().toString();
    }
  }

  final TypeElement element;
  final String table;
  final Map<String, Column> columns = new LinkedHashMap<>();
  final List<Member> members = new ArrayList<>();
  final List<Column> shardKey = new ArrayList<>();
  final List<Column> primaryKey = new ArrayList<>();
  Optional<String> version = Optional.empty();
  Optional<GeneratedId> generatedId = Optional.empty();
  Optional<Distribution.Ranged> ranged = Optional.empty();
  int subKeyParts;

  Draft(TypeElement element, String table) {
    this.element = element;
    this.table = table;
  }

  String name() {
    return element.getSimpleName().toString();
  }

  boolean isReplicated() {
    return shardKey.isEmpty();
  }

  Optional<Column> routedId() {
    return generatedId
        .filter(id -> id.kind() == GeneratedId.Kind.ROUTED)
        .map(id -> id.component().column());
  }

  Column column(String name) {
    return requireNonNull(columns.get(name));
  }

  /** Makes a column fit to be a key, id or term, and returns it. */
  Column useAsKey(String name) {
    Column key = column(name).asKey();
    columns.put(name, key);
    return key;
  }

  /**
   * Adds the column that holds a text column folded, and returns it. Any other is left as it is.
   */
  Column useFolded(Column column) {
    return column.byteCompared()
        ? columns.computeIfAbsent(Column.foldedName(column.name()), _ -> column.folded())
        : column;
  }

  /** The column of the component with this name, or else the column with this name. */
  Optional<String> columnNamed(String name) {
    return members.stream()
        .filter(member -> member.name().equals(name))
        .map(Member::column)
        .findFirst()
        .or(() -> Optional.of(Names.fold(name)).filter(columns::containsKey));
  }

  /** What an annotation can name: the components, then the extra columns. */
  List<String> choices() {
    return Stream.concat(
            members.stream().map(Member::name),
            columns.values().stream()
                .filter(column -> !column.inRecord() && !column.isFolded())
                .map(Column::name))
        .toList();
  }

  /** Every use of a repeatable annotation, on the components and then on the record. */
  List<Annotated> uses(Class<? extends Annotation> annotation) {
    return Stream.concat(members.stream().map(Member::element), Stream.of(element))
        .flatMap(annotated -> Annotated.all(annotated, annotation).stream())
        .toList();
  }

  Entity toEntity(Table finished) {
    List<Component> components =
        members.stream()
            .map(member -> new Component(member.name(), member.type(), column(member.column())))
            .toList();
    return new Entity(
        JavaTypes.of(element),
        finished,
        components,
        components.stream()
            .filter(component -> version.equals(Optional.of(component.name())))
            .findFirst(),
        generatedId,
        Varying.defaultsOfEntities(finished));
  }
}
