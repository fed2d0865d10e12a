package io.shardsmith.messaging.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.placement.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@code @Saga} record of the database {@code D}. */
public record SagaType<S, D>(String name, Codec<S> codec, List<Step<S, D>> steps) {
  /** A step. Only the last may have no {@code undo}. */
  public record Step<S, D>(
      String name, KeyOf key, Handler<S, D> run, @Nullable Handler<S, D> undo) {}

  String kind() {
    return "saga " + name;
  }

  /** Where a saga's outcome is kept, which its id alone must tell. */
  Place homeOf(String id) {
    return new Place(steps.getFirst().key().group().name(), Tokens.of(id.getBytes(UTF_8)));
  }
}
