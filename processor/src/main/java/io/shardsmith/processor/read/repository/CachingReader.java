package io.shardsmith.processor.read.repository;

import io.shardsmith.annotations.Cached;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.method.Container;
import io.shardsmith.processor.plan.method.Inputs;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.plan.method.Reply;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.ReadContext;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.lang.model.element.Element;

/** Reads {@code @Cached}. */
final class CachingReader {
  private CachingReader() {}

  static Optional<Operation.Caching> read(
      ReadContext context, Declaration method, Plan plan, Inputs inputs, Reply reply) {
    Optional<Annotated> annotation = method.annotation(Cached.class);
    if (annotation.isEmpty()) {
      return Optional.empty();
    }
    Annotated cached = annotation.get();
    Optional<String> obstacle = obstacle(plan, inputs, reply);
    if (obstacle.isPresent()) {
      throw method.refuse(MethodFindings.notCacheable(obstacle.get()));
    }
    long timeToLive = positive(cached, "ttl", cached.get("ttl", Long.class));
    int maxSize = (int) positive(cached, "maxSize", cached.get("maxSize", Integer.class));
    if (!Libraries.hasCaffeine(context)) {
      throw method.refuse(MethodFindings.noCaffeine());
    }
    var unit = TimeUnit.valueOf(cached.get("unit", Element.class).getSimpleName().toString());
    return Optional.of(new Operation.Caching(Duration.ofNanos(unit.toNanos(timeToLive)), maxSize));
  }

  private static Optional<String> obstacle(Plan plan, Inputs inputs, Reply reply) {
    if (plan.kind() != Plan.Kind.SELECT) {
      return Optional.of("a write");
    }
    if (plan.has(Plan.Flag.LOCKING) || !(reply instanceof Reply.Rows rows)) {
      return Optional.of("a locking read");
    }
    if (rows.container() == Container.STREAM) {
      return Optional.of("a Stream");
    }
    if (rows.partial()) {
      return Optional.of("a Partial result");
    }
    return inputs.condition().or(inputs::sort).map(_ -> "a read with a jOOQ condition or sort");
  }

  private static long positive(Annotated cached, String attribute, long value) {
    if (value <= 0) {
      throw new Refusal(
          MethodFindings.notPositive(attribute), new Place.OfValue(cached, attribute));
    }
    return value;
  }
}
