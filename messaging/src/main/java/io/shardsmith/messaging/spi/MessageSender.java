package io.shardsmith.messaging.spi;

import io.shardsmith.messaging.Messages;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.outbox.Letter;
import io.shardsmith.runtime.outbox.Outbox;
import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.route.Router;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one kind of message in the outbox. */
record MessageSender<M>(MessageType<M, ?> type, Outbox outbox) implements Messages<M> {
  @Override
  public void send(M message) {
    outbox
        .runner()
        .run(
            type.name() + ".send",
            RouteKind.KEY,
            call -> {
              @Nullable Object[] values = type.codec().valuesOf(message);
              Place from = type.from().placeOf(values);
              Letter letter =
                  Letter.inOrder(
                      from, type.to().placeOf(values), type.kind(), type.codec().encode(values));
              Owner owner = Router.stop(call, from.group(), from.token()).owner();
              return call.atomically(transaction -> {
                outbox.send(transaction, transaction.on(call, owner), List.of(letter));
                return letter;
              });
            });
  }

  @Override
  public Lag lag() {
    return outbox.lag(type.name() + ".lag").getOrDefault(type.kind(), Lag.NONE);
  }
}
