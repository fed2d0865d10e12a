package io.shardsmith.processor.plan.method;

import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.UncheckedPlan;
import java.time.Duration;
import java.util.Optional;

/** What a method does. */
public sealed interface Operation {

  /**
   * Writes the method's only parameter.
   *
   * @param many whether that is a collection of entities
   */
  record EntityWrite(Kind kind, Entity entity, boolean many, Reply reply) implements Operation {
    public enum Kind {
      INSERT,
      UPDATE,
      UPSERT,
      DELETE
    }
  }

  /** Runs the SQL of a {@code @Query} or a {@code @Find}. */
  record Checked(Plan plan, Inputs inputs, Reply reply, Optional<Caching> caching)
      implements Operation {}

  /** Runs SQL that was not read, on the node of the key that the method names. */
  record Unchecked(UncheckedPlan plan, Route.Key route, Inputs inputs, Reply reply)
      implements Operation {}

  /** How long results are kept, and how many. */
  record Caching(Duration timeToLive, int maxSize) {}
}
