package io.shardsmith.processor.plan.method;

import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.UncheckedPlan;
import java.time.Duration;
import java.util.List;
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

  /**
   * Gives the first parameter's row the key that the others hold.
   *
   * @param key the types of those parameters
   * @param wholeKey whether all rows of the key go along, or only those that refer to one that goes
   * @param members the entities that may have such rows, starting with {@code entity}
   */
  record KeyChange(
      Entity entity,
      List<ValueType> key,
      boolean wholeKey,
      List<Entity> members,
      boolean returnsRow)
      implements Operation {}

  /** Runs the SQL of a {@code @Query} or a {@code @Find}. */
  record Checked(
      Plan plan,
      Inputs inputs,
      Reply reply,
      Optional<Caching> caching,
      Optional<Staleness> staleness)
      implements Operation {}

  /** Runs SQL that was not read, on the node of the key that the method names. */
  record Unchecked(UncheckedPlan plan, Route.Key route, Inputs inputs, Reply reply)
      implements Operation {}

  /** How long results are kept, and how many. */
  record Caching(Duration timeToLive, int maxSize) {}

  /**
   * What a read asks of a replica.
   *
   * @param hedgeAfter zero if it is never hedged
   */
  record Staleness(Duration bound, boolean ownWrites, Duration hedgeAfter) {}
}
