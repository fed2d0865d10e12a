package io.shardsmith.processor.read.repository;

import io.shardsmith.annotations.Cached;
import io.shardsmith.annotations.Eventual;
import io.shardsmith.annotations.FromReplica;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.method.Container;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.plan.method.Reply;
import io.shardsmith.processor.read.Annotated;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.lang.model.element.Element;

/** Reads {@code @FromReplica}. */
final class StalenessReader {
  private StalenessReader() {}

  static Optional<Operation.Staleness> read(Declaration method, Plan plan, Reply reply) {
    return method
        .annotation(FromReplica.class)
        .map(annotation -> read(method, annotation, plan, reply));
  }

  private static Operation.Staleness read(
      Declaration method, Annotated annotation, Plan plan, Reply reply) {
    if (method.has(Cached.class)) {
      // The cache would keep a result past the bound.
      throw method.refuse(MethodFindings.conflict(Cached.class, FromReplica.class));
    }
    Optional<String> obstacle = obstacle(plan, reply);
    if (obstacle.isPresent()) {
      throw method.refuse(
          MethodFindings.invalid(obstacle.get() + " cannot run on a replica")
              .withHelp("remove @FromReplica"));
    }
    boolean ownWrites = annotation.get("ownWrites", Boolean.class);
    if (ownWrites && method.has(Eventual.class)) {
      throw method.refuse(
          MethodFindings.invalid("an eventual index can miss the caller's own writes")
              .withHelp("remove ownWrites or @Eventual"));
    }
    var unit = TimeUnit.valueOf(annotation.get("unit", Element.class).getSimpleName().toString());
    return new Operation.Staleness(
        duration(annotation, "maxStaleness", 1, unit),
        ownWrites,
        duration(annotation, "hedgeAfterMillis", 0, TimeUnit.MILLISECONDS));
  }

  private static Optional<String> obstacle(Plan plan, Reply reply) {
    if (plan.kind() != Plan.Kind.SELECT) {
      return Optional.of("a write");
    }
    if (plan.has(Plan.Flag.LOCKING)) {
      return Optional.of("a locking read");
    }
    // Once it has given out rows, it could not start again on the primary.
    return reply instanceof Reply.Rows rows && rows.container() == Container.STREAM
        ? Optional.of("a Stream")
        : Optional.empty();
  }

  private static Duration duration(
      Annotated annotation, String attribute, long least, TimeUnit unit) {
    long value = annotation.get(attribute, Long.class);
    if (value < least) {
      throw new Refusal(
          MethodFindings.invalid("the " + attribute + " of @FromReplica must be at least " + least)
              .withHelp("raise it, or remove @FromReplica"),
          new Place.OfValue(annotation, attribute));
    }
    return Duration.ofNanos(unit.toNanos(value));
  }
}
