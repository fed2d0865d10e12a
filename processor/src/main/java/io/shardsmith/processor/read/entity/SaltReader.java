package io.shardsmith.processor.read.entity;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Saltable;
import io.shardsmith.processor.check.schema.EntityFindings;
import io.shardsmith.processor.check.schema.KeyRules;
import io.shardsmith.processor.check.schema.SaltFindings;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.Reporter;
import java.util.List;
import java.util.Optional;

/** Reads an entity's {@code @Saltable}, which makes its ids the last columns of its shard key. */
final class SaltReader {
  private SaltReader() {}

  static void read(Draft draft, Reporter reporter) {
    Annotated annotation = Annotated.find(draft.element, Saltable.class).orElse(null);
    if (annotation == null) {
      return;
    }
    List<Column> ids = draft.primaryKey.subList(draft.shardKey.size(), draft.primaryKey.size());
    check(draft, ids).ifPresent(finding -> reporter.report(finding, annotation));
    draft.shardKey.addAll(ids);
    draft.subKeyParts = ids.size();
  }

  private static Optional<Finding> check(Draft draft, List<Column> ids) {
    if (draft.isReplicated()) {
      return Optional.of(EntityFindings.replicatedWith("Saltable"));
    }
    if (Annotated.has(draft.element, Colocate.class)) {
      return Optional.of(SaltFindings.colocated());
    }
    if (draft.ranged.isPresent()) {
      return Optional.of(SaltFindings.ranged());
    }
    if (draft.routedId().isPresent()) {
      return Optional.of(SaltFindings.routedId());
    }
    return ids.isEmpty() ? Optional.of(SaltFindings.noId()) : KeyRules.subKey(ids);
  }
}
