package io.shardsmith.messaging.spi;

import io.shardsmith.messaging.Messages;
import io.shardsmith.messaging.Sagas;
import io.shardsmith.runtime.engine.Engine;
import io.shardsmith.runtime.outbox.Receiver;
import io.shardsmith.runtime.spi.query.Shards;
import java.util.ArrayList;
import java.util.List;

/** Connects a database's messages and sagas to its outbox. */
public final class Messaging<D> {
  private final D database;
  private final Engine engine;
  private final MessageReceiver<D> messages;
  private final List<Receiver> receivers = new ArrayList<>();

  public Messaging(D database, Shards shards) {
    this.database = database;
    this.engine = (Engine) shards;
    this.messages = new MessageReceiver<>(database);
    receivers.add(messages);
  }

  public <M> Messages<M> messages(MessageType<M, D> type) {
    messages.add(type);
    return new MessageSender<>(type, engine.outbox());
  }

  public <S> Sagas<S> sagas(SagaType<S, D> type) {
    receivers.add(new SagaRunner<>(type, database));
    return new SagaClient<>(type, engine.outbox());
  }

  /** Starts running handlers, so the database must be complete. */
  public void start() {
    engine.outbox().relayTo(receivers);
  }
}
