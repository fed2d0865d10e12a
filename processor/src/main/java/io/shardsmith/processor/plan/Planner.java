package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.QueryRequest;
import java.util.List;

/** Checks and plans the statements of one schema. */
public final class Planner {
  private final Schema schema;

  public Planner(Schema schema) {
    this.schema = schema;
  }

  public Outcome<Plan> plan(QueryRequest request) {
    return new Outcome.Refused<>(
        Finding.error(Tag.UNSUPPORTED_SQL, "cannot check queries on " + schema.tables().size()));
  }

  /** Binds the parameters of SQL that is otherwise sent unread. */
  public static Outcome<UncheckedPlan> planUnchecked(String sql, List<Parameter> parameters) {
    return new Outcome.Refused<>(Finding.error(Tag.UNSUPPORTED_SQL, "cannot read this SQL"));
  }
}
