package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.plan.Template;
import java.util.List;
import java.util.Optional;

/** A statement for one node, and the rows that must be gathered for it. */
record Finish(Template sql, Gathering source) {
  /** The last statement of a merge that has one; for MariaDB, if its merge differs. */
  static Optional<Finish> of(MergePlan merge) {
    return switch (merge) {
      case MergePlan.Combined combined ->
          Optional.of(new Finish(combined.sql(), combined.groups()));
      case MergePlan.Finished(var sql, var sources) ->
          Optional.of(new Finish(sql, sources.getFirst()));
      case MergePlan.PerDialect(_, var mariadb) -> of(mariadb);
      default -> Optional.empty();
    };
  }

  MergePlan merge() {
    return new MergePlan.Finished(sql, List.of(source));
  }
}
