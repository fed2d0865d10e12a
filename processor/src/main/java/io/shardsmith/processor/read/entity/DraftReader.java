package io.shardsmith.processor.read.entity;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.ExtraColumn;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Version;
import io.shardsmith.processor.check.schema.EntityFindings;
import io.shardsmith.processor.check.schema.KeyRules;
import io.shardsmith.processor.check.schema.NameRules;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.Reporter;
import io.shardsmith.processor.read.ValueTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Reads what an entity says of itself: its columns, its keys and its version. */
final class DraftReader {
  /** With more, a row of the widest columns would not fit one of MariaDB's pages. */
  private static final int MAX_COLUMNS = 250;

  private final Reporter reporter;
  private final ValueTypes valueTypes;
  private final ColumnReader columns;

  DraftReader(Reporter reporter, ValueTypes valueTypes) {
    this.reporter = reporter;
    this.valueTypes = valueTypes;
    this.columns = new ColumnReader(reporter);
  }

  /** The draft, or nothing if it has errors. */
  Optional<Draft> read(TypeElement element, Annotated table) {
    if (element.getKind() != ElementKind.RECORD || !element.getTypeParameters().isEmpty()) {
      reporter.report(EntityFindings.notAPlainRecord(), element);
      return Optional.empty();
    }
    int errors = reporter.errorCount();
    String stated = Names.fold(table.string("value"));
    var draft =
        new Draft(
            element,
            stated.isEmpty() ? Names.snakeCase(element.getSimpleName().toString()) : stated);
    NameRules.table(draft.table).ifPresent(finding -> reporter.report(finding, table, "value"));
    element.getRecordComponents().forEach(component -> readComponent(draft, component));
    Annotated.all(element, ExtraColumn.class).forEach(extra -> readExtraColumn(draft, extra));
    if (draft.columns.size() > MAX_COLUMNS) {
      reporter.report(
          EntityFindings.tooMany("columns", draft.columns.size(), MAX_COLUMNS), element);
    }
    if (reporter.errorCount() == errors) {
      readKeys(draft);
    }
    if (reporter.errorCount() == errors) {
      readVersion(draft);
      GeneratedIdReader.read(draft, reporter);
      RangeReader.read(draft, reporter);
    }
    if (reporter.errorCount() == errors) {
      SaltReader.read(draft, reporter);
    }
    return reporter.errorCount() == errors ? Optional.of(draft) : Optional.empty();
  }

  private void readComponent(Draft draft, RecordComponentElement component) {
    Optional<ValueType> type = valueTypes.of(component.asType());
    if (type.isEmpty()) {
      reporter.report(EntityFindings.unsupportedType(JavaTypes.of(component.asType())), component);
      return;
    }
    Column column = columns.ofComponent(component, type.get());
    add(draft, column).ifPresent(finding -> reporter.report(finding, component));
    draft.members.add(new Draft.Member(component, type.get(), column.name()));
  }

  private void readExtraColumn(Draft draft, Annotated extra) {
    TypeMirror javaType = extra.get("type", TypeMirror.class);
    Optional<ValueType> type = valueTypes.of(javaType);
    if (type.isEmpty()) {
      reporter.report(EntityFindings.unsupportedType(JavaTypes.of(javaType)), extra, "type");
      return;
    }
    add(draft, columns.ofExtra(extra, type.get()))
        .ifPresent(finding -> reporter.report(finding, extra, "name"));
  }

  private static Optional<Finding> add(Draft draft, Column column) {
    return draft.columns.putIfAbsent(column.name(), column) == null
        ? NameRules.column(column.name())
        : Optional.of(EntityFindings.nameTaken(column.name(), "another column"));
  }

  private void readKeys(Draft draft) {
    boolean replicated = Annotated.has(draft.element, Replicated.class);
    int errors = reporter.errorCount();
    List<Column> ids = new ArrayList<>();
    for (Draft.Member member : draft.members) {
      Optional<Finding> broken = Optional.empty();
      if (Annotated.has(member.element(), ShardKey.class)) {
        draft.shardKey.add(draft.useAsKey(member.column()));
        broken =
            replicated
                ? Optional.of(EntityFindings.replicatedWith("ShardKey"))
                : KeyRules.shardKey(member.type(), draft.shardKey.getLast());
      } else if (Annotated.has(member.element(), Id.class)) {
        ids.add(draft.useAsKey(member.column()));
        broken = KeyRules.id(ids.getLast());
      }
      broken.ifPresent(finding -> reporter.report(finding, member.element()));
    }
    draft.primaryKey.addAll(draft.shardKey);
    draft.primaryKey.addAll(ids);
    if (reporter.errorCount() == errors) {
      checkPlacement(draft, replicated)
          .ifPresent(finding -> reporter.report(finding, draft.element));
    }
  }

  private static Optional<Finding> checkPlacement(Draft draft, boolean replicated) {
    if (!replicated && draft.shardKey.isEmpty()) {
      return Optional.of(EntityFindings.noShardKey());
    }
    if (replicated && Annotated.has(draft.element, Colocate.class)) {
      return Optional.of(EntityFindings.replicatedWith("Colocate"));
    }
    return draft.primaryKey.isEmpty()
        ? Optional.of(EntityFindings.noId())
        : KeyRules.primaryKey(draft.primaryKey);
  }

  private void readVersion(Draft draft) {
    for (Draft.Member member : draft.members) {
      if (!Annotated.has(member.element(), Version.class)) {
        continue;
      }
      Column column = draft.column(member.column());
      if (draft.version.isPresent()) {
        reporter.report(EntityFindings.secondVersion(draft.version.get()), member.element());
      } else if (!(member.type() instanceof ValueType.Direct)
          || !column.type().isIntegral()
          || column.nullable()
          || draft.primaryKey.contains(column)) {
        reporter.report(EntityFindings.badVersion(), member.element());
      }
      draft.version = Optional.of(member.name());
    }
  }
}
