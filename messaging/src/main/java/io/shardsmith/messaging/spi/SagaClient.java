package io.shardsmith.messaging.spi;

import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.messaging.Sagas;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.NoRowException;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.outbox.Letter;
import io.shardsmith.runtime.outbox.Outbox;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.value.Fit;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Starts one kind of saga, and reads how they ended. */
final class SagaClient<S> implements Sagas<S> {
  private static final int MOST_ID_CHARACTERS = 255;
  private static final Column ID = Column.of("saga_id", SqlType.TEXT);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);

  private final SagaType<S, ?> type;
  private final Outbox outbox;

  /** Rolls back a start whose id is taken. */
  private static final class AlreadyStarted extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  SagaClient(SagaType<S, ?> type, Outbox outbox) {
    this.type = type;
    this.outbox = outbox;
  }

  @Override
  public boolean start(String id, S saga) {
    return atHome(
        "start",
        id,
        (call, owner) -> {
          @Nullable Object[] values = type.codec().valuesOf(saga);
          SagaType.Step<S, ?> first = type.steps().getFirst();
          byte[] progress =
              new Progress(id, first.name(), null, type.codec().encode(values)).encode();
          Letter letter =
              Letter.alone(type.homeOf(id), first.key().placeOf(values), type.kind(), progress);
          try {
            return call.atomically(transaction -> {
              var branch = transaction.on(call, owner);
              if (!SagaTable.insert(branch.session(), type.name(), id, letter.from())) {
                throw new AlreadyStarted();
              }
              outbox.send(transaction, branch, List.of(letter));
              return true;
            });
          } catch (AlreadyStarted _) {
            owner.confirm(call.watch());
            return false;
          }
        });
  }

  @Override
  public Optional<SagaStatus> status(String id) {
    return atHome("status", id, (call, owner) -> read(call, owner, id));
  }

  @Override
  public SagaStatus await(String id, Duration limit) {
    long start = System.nanoTime();
    return atHome("await", id, (call, owner) -> poll(call, owner, id, start, limit));
  }

  @Override
  public boolean forget(String id) {
    return atHome(
        "forget",
        id,
        (call, owner) ->
            call.write(
                owner,
                session -> session.update(SagaTable.deleteIfEnded(type.name(), id)) > 0,
                deleted -> deleted));
  }

  @Override
  public Lag lag() {
    return outbox.lag(type.name() + ".lag").getOrDefault(type.kind(), Lag.NONE);
  }

  /** The longer a saga has taken, the less often it is read. */
  private SagaStatus poll(Call call, Owner owner, String id, long start, Duration limit) {
    while (true) {
      SagaStatus status =
          read(call, owner, id)
              .orElseThrow(() -> new NoRowException("no saga with this id was started"));
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      if (!(status instanceof SagaStatus.Running) || waited.compareTo(limit) >= 0) {
        return status;
      }
      Duration pause =
          Collections.min(
              List.of(
                  SHORTEST_PAUSE.plus(waited.dividedBy(4)), LONGEST_PAUSE, limit.minus(waited)));
      call.watch().pause(pause, "the saga");
    }
  }

  private Optional<SagaStatus> read(Call call, Owner owner, String id) {
    return call.read(owner, session -> SagaTable.status(session, type.name(), id));
  }

  private <R> R atHome(String method, @Nullable String id, BiFunction<Call, Owner, R> work) {
    return outbox
        .runner()
        .run(
            type.name() + "." + method,
            RouteKind.KEY,
            call -> {
              if (call.transaction() != null) {
                throw new CrossShardException(
                    "a saga works on several keys; use it outside a transaction");
              }
              if (id == null
                  || id.isEmpty()
                  || id.length() > MOST_ID_CHARACTERS
                  || id.indexOf('\0') >= 0) {
                throw new InvalidValueException(
                    "a saga's id has 1 to " + MOST_ID_CHARACTERS + " characters, and no NUL");
              }
              Fit.check(id, ID);
              return work.apply(call, type.homeOf(id).ownerIn(call.map()));
            });
  }
}
