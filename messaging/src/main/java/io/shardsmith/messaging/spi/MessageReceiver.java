package io.shardsmith.messaging.spi;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.outbox.Delivery;
import io.shardsmith.runtime.outbox.Letter;
import io.shardsmith.runtime.outbox.Receiver;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the handlers of all of a database's messages, since their kinds share lanes. */
final class MessageReceiver<D> implements Receiver {
  private final D database;
  private final Map<String, MessageType<?, D>> types = new HashMap<>();

  MessageReceiver(D database) {
    this.database = database;
  }

  void add(MessageType<?, D> type) {
    types.put(type.kind(), type);
  }

  @Override
  public Set<String> kinds() {
    var kinds = new HashSet<>(types.keySet());
    kinds.add(Letter.DROPPED);
    return kinds;
  }

  @Override
  public void receive(Delivery delivery, List<Letter> letters) throws Exception {
    for (Letter letter : letters) {
      if (!letter.kind().equals(Letter.DROPPED)) {
        delivery.runFor(letter, () -> handle(requireNonNull(types.get(letter.kind())), letter));
      }
    }
  }

  @Override
  public int mostAttempts(Letter letter) {
    MessageType<?, D> type = types.get(letter.kind());
    return type == null ? Integer.MAX_VALUE : type.attempts();
  }

  private <M> void handle(MessageType<M, D> type, Letter letter) throws Exception {
    type.handler().handle(type.codec().decode(letter.payload()), database);
  }
}
