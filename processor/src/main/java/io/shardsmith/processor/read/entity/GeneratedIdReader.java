package io.shardsmith.processor.read.entity;

import io.shardsmith.processor.check.schema.IdFindings;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.GeneratedId;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.Reporter;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.RecordComponentElement;

/** Reads an entity's {@code @GeneratedId}, once its keys are known. */
final class GeneratedIdReader {
  private GeneratedIdReader() {}

  static Optional<Annotated> annotationOn(RecordComponentElement component) {
    return Annotated.find(component, io.shardsmith.annotations.GeneratedId.class);
  }

  static void read(Draft draft, Reporter reporter) {
    for (Draft.Member member : draft.members) {
      Annotated annotation = annotationOn(member.element()).orElse(null);
      if (annotation == null) {
        continue;
      }
      Column column = draft.column(member.column());
      boolean routed = annotation.get("routed", Boolean.class);
      check(draft, member.type(), column, routed)
          .ifPresent(finding -> reporter.report(finding, annotation));
      GeneratedId.Kind plain =
          column.type() == SqlType.UUID ? GeneratedId.Kind.TIME_ORDERED : GeneratedId.Kind.COUNTED;
      draft.generatedId =
          Optional.of(
              new GeneratedId(
                  new Component(member.name(), member.type(), column),
                  routed ? GeneratedId.Kind.ROUTED : plain));
    }
  }

  private static Optional<Finding> check(
      Draft draft, ValueType type, Column column, boolean routed) {
    if (draft.generatedId.isPresent()) {
      return Optional.of(IdFindings.second(draft.generatedId.get().component().name()));
    }
    if (!draft.primaryKey.contains(column)) {
      return Optional.of(IdFindings.notInPrimaryKey());
    }
    if (!(type.innermost() instanceof ValueType.Direct)
        || !column.vendorTypes().isEmpty()
        || !(column.type() == SqlType.UUID || (column.type() == SqlType.BIGINT && !routed))) {
      return Optional.of(IdFindings.wrongType(routed));
    }
    List<Column> ids = draft.primaryKey.subList(draft.shardKey.size(), draft.primaryKey.size());
    return routed && (draft.isReplicated() || !ids.equals(List.of(column)))
        ? Optional.of(IdFindings.notRoutable())
        : Optional.empty();
  }
}
