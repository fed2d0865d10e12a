package io.shardsmith.messaging.spi;

import static java.util.Objects.requireNonNull;

import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.outbox.Delivery;
import io.shardsmith.runtime.outbox.Letter;
import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.outbox.Receiver;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves sagas on. Each letter's transaction does one step and sends the next letter, so a saga has
 * exactly one letter until it ends, and the receipt decides once whether a step was done or failed.
 */
final class SagaRunner<S, D> implements Receiver {
  private static final int MOST_MESSAGE_CHARACTERS = 1000;

  private final SagaType<S, D> type;
  private final D database;

  SagaRunner(SagaType<S, D> type, D database) {
    this.type = type;
    this.database = database;
  }

  @Override
  public Set<String> kinds() {
    return Set.of(type.kind());
  }

  @Override
  public void receive(Delivery delivery, List<Letter> letters) throws Exception {
    var next = new ArrayList<Letter>();
    var endings = new ArrayList<BoundSql>();
    for (Letter letter : letters) {
      Progress progress = Progress.decode(letter.payload());
      if (progress.step().equals(Progress.END)) {
        endings.add(SagaTable.end(type.name(), progress.id(), progress.outcome()));
      } else {
        S saga = type.codec().decode(progress.input());
        int position = positionOf(progress.step());
        SagaType.Step<S, D> step = type.steps().get(position);
        boolean undoing = progress.failure() != null;
        Handler<S, D> handler =
            undoing ? requireNonNull(step.undo(), "the step has no undo") : step.run();
        delivery.runFor(letter, () -> handler.handle(saga, database));
        next.add(
            following(
                letter, progress, saga, undoing ? position - 1 : position + 1, progress.failure()));
      }
    }
    if (!endings.isEmpty()) {
      delivery.session().batch(endings);
    }
    delivery.send(next);
  }

  /** A step that threw turns the saga back. Anything else, such as a compensation, is retried. */
  @Override
  public Optional<Action> insteadOf(Letter letter, Throwable failure) {
    Progress progress = Progress.decode(letter.payload());
    if (progress.failure() != null
        || progress.step().equals(Progress.END)
        || failure instanceof Error) {
      return Optional.empty();
    }
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    var undone =
        new SagaStatus.Undone(
            progress.step(),
            failure.getClass().getName(),
            message.substring(0, Math.min(message.length(), MOST_MESSAGE_CHARACTERS)));
    // If the letter cannot be read then this fails too, and it is retried.
    return Optional.of((delivery, _) ->
        delivery.send(
            List.of(
                following(
                    letter,
                    progress,
                    type.codec().decode(progress.input()),
                    positionOf(progress.step()) - 1,
                    undone))));
  }

  @Override
  public String describe(Letter letter, Throwable failure) {
    Progress progress = Progress.decode(letter.payload());
    String doing =
        progress.step().equals(Progress.END)
            ? "ending"
            : (progress.failure() == null ? "doing " : "undoing ") + progress.step();
    return "%s, %s: %s".formatted(progress.id(), doing, Receiver.super.describe(letter, failure));
  }

  /** The letter for the step at {@code position}, or for the saga's home if there is none. */
  private Letter following(
      Letter letter, Progress progress, S saga, int position, SagaStatus.@Nullable Undone failure) {
    SagaType.Step<S, D> step =
        position < 0 || position == type.steps().size() ? null : type.steps().get(position);
    Place to =
        step == null ? type.homeOf(progress.id()) : step.key().placeOf(type.codec().valuesOf(saga));
    var next =
        new Progress(
            progress.id(), step == null ? Progress.END : step.name(), failure, progress.input());
    return Letter.alone(letter.to(), to, type.kind(), next.encode()).since(letter.sentAt());
  }

  private int positionOf(String step) {
    int position = type.steps().stream().map(SagaType.Step::name).toList().indexOf(step);
    if (position < 0) {
      throw new UnexpectedResultException(
          "saga " + type.name() + " no longer has the step " + step);
    }
    return position;
  }
}
