package io.shardsmith.processor.read.entity;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Distribution;
import io.shardsmith.processor.model.Excerpt;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.model.query.QueryRequest;
import io.shardsmith.processor.model.query.ResultShape;
import io.shardsmith.processor.plan.Outcome;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.Planner;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks the condition of a partial index, as the WHERE of a query on its table. */
final class ConditionChecker {
  /** What the checker merely cannot prove does not matter here: an index is on one node. */
  private static final Set<Tag> MISTAKES =
      Set.of(
          Tag.SQL_SYNTAX,
          Tag.UNKNOWN_TABLE,
          Tag.UNKNOWN_COLUMN,
          Tag.UNKNOWN_PARAMETER,
          Tag.TYPE_MISMATCH);

  private ConditionChecker() {}

  static Optional<Finding> check(Draft draft, String condition) {
    var table =
        new Table(
            draft.table,
            new Distribution.Replicated(),
            List.copyOf(draft.columns.values()),
            draft.primaryKey,
            List.of(),
            List.of(),
            List.of());
    String start = "select 1 from " + Dialect.POSTGRESQL.quote(draft.table) + " where (";
    var request =
        new QueryRequest(start + condition + ")", List.of(), Set.of(), ResultShape.LIST, Set.of());
    if (new Planner(new Schema(List.of(table), List.of())).plan(request)
            instanceof Outcome.Refused<Plan>(Finding error)
        && MISTAKES.contains(error.tag())) {
      return Optional.of(
          error
              .excerpt()
              .map(Excerpt::span)
              .map(span -> new Span(span.start() - start.length(), span.end() - start.length()))
              .map(span -> error.at(condition, span))
              .orElse(error));
    }
    return Optional.empty();
  }
}
