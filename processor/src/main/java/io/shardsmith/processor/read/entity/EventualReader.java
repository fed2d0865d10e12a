package io.shardsmith.processor.read.entity;

import io.shardsmith.processor.check.schema.EntityFindings;
import io.shardsmith.processor.check.schema.EventualFindings;
import io.shardsmith.processor.check.schema.KeyRules;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.Reporter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what makes a {@code @GlobalIndex} eventual. */
final class EventualReader {
  private EventualReader() {}

  /** The index as the annotation has it, or nothing after an error. */
  static Optional<GlobalIndex> read(
      GlobalIndex index, Annotated use, Draft draft, Reporter reporter) {
    List<String> written = use.strings("covers");
    boolean eventual = use.get("eventual", Boolean.class);
    if (!eventual && written.isEmpty()) {
      return Optional.of(index);
    }
    Optional<Finding> finding =
        !eventual
            ? Optional.of(EventualFindings.coversButConsistent())
            : index.unique()
                ? Optional.of(EventualFindings.unique())
                : check(index, written, draft);
    finding.ifPresent(found -> reporter.report(found, use));
    return finding.isPresent()
        ? Optional.empty()
        : Optional.of(index.asEventual(covered(written, draft).map(Column::name).toList()));
  }

  private static Optional<Finding> check(GlobalIndex index, List<String> written, Draft draft) {
    List<Column> key =
        Stream.concat(index.term().stream(), draft.primaryKey.stream()).distinct().toList();
    return written.stream()
        .filter(name -> draft.columnNamed(name.strip()).isEmpty())
        .findFirst()
        .map(name -> EntityFindings.unknownComponent(name, draft.name(), draft.choices()))
        .or(() ->
            Stream.concat(key.stream(), covered(written, draft))
                .filter(column -> !column.inRecord() || !column.vendorTypes().isEmpty())
                .findFirst()
                .map(column -> EventualFindings.cannotCopy(column.name())))
        .or(() -> KeyRules.entryKey(key));
  }

  private static Stream<Column> covered(List<String> written, Draft draft) {
    return written.stream()
        .map(name -> draft.column(draft.columnNamed(name.strip()).orElseThrow()));
  }
}
