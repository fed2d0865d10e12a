package io.shardsmith.processor.read.entity;

import static java.util.Objects.requireNonNull;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.processor.check.schema.EntityFindings;
import io.shardsmith.processor.check.schema.PlacementFindings;
import io.shardsmith.processor.check.schema.RangeFindings;
import io.shardsmith.processor.check.schema.SaltFindings;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Distribution;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.Reporter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import javax.lang.model.type.TypeMirror;

/** A database's drafts, which name each other, and the groups that they form. */
final class Drafts {
  private final Reporter reporter;
  private final String database;
  private final Map<JavaType, Draft> byType = new HashMap<>();
  private final Map<Draft, Draft> parents = new LinkedHashMap<>();
  private final Map<Draft, Draft> roots = new HashMap<>();

  /** Follows each {@code @Colocate}, and reports those that cannot hold. */
  Drafts(Reporter reporter, String database, List<Draft> drafts) {
    this.reporter = reporter;
    this.database = database;
    drafts.forEach(draft -> byType.put(JavaTypes.of(draft.element), draft));
    for (Draft draft : drafts) {
      colocation(draft).ifPresent(colocate -> readParent(draft, colocate));
    }
    drafts.forEach(this::findRoot);
    drafts.forEach(this::requireRootsDigits);
  }

  /** The entity that an annotation's value names, or nothing after an error. */
  Optional<Draft> namedBy(Annotated annotation) {
    JavaType type = JavaTypes.of(annotation.get("value", TypeMirror.class));
    Draft draft = byType.get(type);
    if (draft == null) {
      reporter.report(EntityFindings.notListed(type, database), annotation, "value");
    }
    return Optional.ofNullable(draft);
  }

  Distribution distributionOf(Draft draft) {
    Draft root = requireNonNull(roots.get(draft));
    return draft.isReplicated()
        ? new Distribution.Replicated()
        : new Distribution.Sharded(
            root.table, draft.shardKey, draft.routedId(), root.ranged, root.subKeyParts);
  }

  private void readParent(Draft draft, Annotated colocate) {
    Draft parent = namedBy(colocate).orElse(null);
    if (parent == null) {
      return;
    }
    if (parent.isReplicated()) {
      reporter.report(PlacementFindings.replicatedParent(parent.name()), colocate, "value");
    } else if (keyTypes(parent).equals(keyTypes(draft))) {
      parents.put(draft, parent);
    } else if (parent.subKeyParts > 0) {
      reporter.report(SaltFindings.childOfKey(parent.table, parent.shardKey), colocate, "value");
    } else {
      reporter.report(
          PlacementFindings.keysDiffer(parent.table, parent.shardKey, draft.table, draft.shardKey),
          colocate,
          "value");
    }
  }

  private void findRoot(Draft draft) {
    SequencedSet<Draft> chain = new LinkedHashSet<>();
    Draft top = draft;
    while (!roots.containsKey(top) && chain.add(top) && parents.containsKey(top)) {
      top = requireNonNull(parents.get(top));
    }
    Draft root = roots.getOrDefault(top, top);
    if (!roots.containsKey(root) && parents.containsKey(root)) {
      List<String> circle =
          chain.stream().dropWhile(link -> !link.equals(root)).map(Draft::name).toList();
      reporter.report(PlacementFindings.circle(circle), colocation(root).orElseThrow(), "value");
    }
    chain.forEach(link -> roots.put(link, root));
  }

  /** A ranged decimal's token is its digits, so the whole group must keep the same ones. */
  private void requireRootsDigits(Draft draft) {
    Draft root = requireNonNull(roots.get(draft));
    if (root.ranged.isEmpty()) {
      return;
    }
    Column wanted = root.shardKey.getFirst();
    Column key = draft.shardKey.getFirst();
    if (key.precision() != wanted.precision() || key.scale() != wanted.scale()) {
      reporter.report(
          RangeFindings.digitsDiffer(root.table, wanted), colocation(draft).orElseThrow(), "value");
    }
  }

  private static Optional<Annotated> colocation(Draft draft) {
    return Annotated.find(draft.element, Colocate.class);
  }

  private static List<SqlType> keyTypes(Draft draft) {
    return draft.shardKey.stream().map(Column::type).toList();
  }
}
