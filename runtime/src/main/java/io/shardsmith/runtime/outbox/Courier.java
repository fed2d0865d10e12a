package io.shardsmith.runtime.outbox;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Takes letters from one node to one receiver on another, many to a transaction. */
final class Courier {
  private static final System.Logger LOG = System.getLogger(Courier.class.getName());

  /** Bounds the rows that one transaction keeps locked. */
  private static final int MOST_LETTERS = 250;

  private static final Duration LONGEST_LOCK_WAIT = Duration.ofSeconds(1);
  private static final Duration LONGEST_TRANSACTION = Duration.ofSeconds(30);

  private final Outbox outbox;
  private final Call background;
  private final Owner sender;
  private final Owner target;
  private final Receiver receiver;
  private final boolean retrying;
  private final Setbacks setbacks;
  private final List<UUID> applied = new ArrayList<>();
  private @Nullable Delivery latest;

  /** Carries a receiver's exception, checked or not, out of its transaction. */
  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(Throwable cause) {
      super(null, cause, false, false);
    }
  }

  Courier(
      Outbox outbox,
      Call background,
      Owner sender,
      Owner target,
      Receiver receiver,
      boolean retrying) {
    this.outbox = outbox;
    this.background = background;
    this.sender = sender;
    this.target = target;
    this.receiver = receiver;
    this.retrying = retrying;
    this.setbacks = new Setbacks(outbox);
  }

  /** Delivers batch after batch, for as long as {@code goOn} agrees. */
  void deliver(List<Letter> letters, BooleanSupplier goOn) {
    // Keys are locked in one order, and the sort keeps each lane's own.
    letters.sort(Comparator.comparingLong(letter -> letter.to().token()));
    Semaphore share = outbox.shareOf(target.node(), retrying);
    for (int from = 0; from < letters.size() && goOn.getAsBoolean(); from += MOST_LETTERS) {
      share.acquireUninterruptibly();
      try {
        deliverBatch(letters.subList(from, Math.min(letters.size(), from + MOST_LETTERS)));
      } finally {
        share.release();
      }
      setbacks.store(background, sender);
      if (!applied.isEmpty()) {
        // In this order: while a letter exists, only its receipt stops a second delivery.
        background.upkeep(
            sender, session -> OutboxTable.delete(session, OutboxTable.TABLE, applied));
        background.upkeep(target, session -> OutboxTable.delete(session, Receipts.TABLE, applied));
        applied.clear();
      }
    }
  }

  /**
   * Splits a batch that fails until the failure is one letter's, so that the others get through.
   */
  private void deliverBatch(List<Letter> batch) {
    List<Letter> letters = batch.stream().filter(letter -> !setbacks.holdBack(letter)).toList();
    Throwable failure = letters.isEmpty() ? null : attempt(letters, receiver::receive);
    if (failure == null || !outbox.cluster().background().isOpen()) {
      return;
    }
    boolean passing = Setbacks.mayPass(failure);
    if (passing && (!retrying || failure instanceof NodeUnavailableException)) {
      letters.forEach(letter -> setbacks.add(letter, failure));
    } else if (letters.size() > 1) {
      int culprit = latest == null ? -1 : letters.indexOf(latest.culprit());
      int start = culprit < 0 ? letters.size() / 2 : culprit;
      int end = culprit < 0 ? start : culprit + 1;
      deliverBatch(letters.subList(0, start));
      deliverBatch(letters.subList(start, end));
      deliverBatch(letters.subList(end, letters.size()));
    } else {
      Letter letter = letters.getFirst();
      Receiver.Action instead = passing ? null : receiver.insteadOf(letter, failure).orElse(null);
      Throwable last = instead == null ? failure : attempt(letters, instead);
      if (last != null) {
        setbacks.add(letter, last);
        LOG.log(
            passing ? System.Logger.Level.DEBUG : System.Logger.Level.WARNING,
            letter.kind() + " " + letter.id() + " failed",
            last);
      }
    }
  }

  /** Returns the failure, or null once all of the letters have committed receipts. */
  private @Nullable Throwable attempt(List<Letter> letters, Receiver.Action action) {
    if (!retrying && !target.node().isReachable()) {
      // Waiting for it is left to the retries, so that other nodes' letters go on.
      return new NodeUnavailableException("it does not answer", target.node().name(), null);
    }
    try {
      for (List<Letter> left = letters; !left.isEmpty() && !commit(left, action); ) {
        List<UUID> ids = OutboxTable.idsOf(left);
        Set<UUID> done =
            background.upkeep(target, session -> OutboxTable.present(session, Receipts.TABLE, ids));
        left = left.stream().filter(letter -> !done.contains(letter.id())).toList();
      }
      applied.addAll(OutboxTable.idsOf(letters));
      return null;
    } catch (Refusal e) {
      return e.getCause();
    } catch (RuntimeException e) {
      return e;
    }
  }

  /** Says whether it committed, which it does not if another relay has applied any of them. */
  private boolean commit(List<Letter> letters, Receiver.Action action) {
    latest = null;
    Database database = outbox.database();
    try {
      return database.withDeadline(
          LONGEST_TRANSACTION,
          () ->
              database.inTransaction(() ->
                  outbox
                      .runner()
                      .run("relay", RouteKind.KEYS, call -> apply(call, letters, action))));
    } catch (Receipts.Taken _) {
      return false;
    }
  }

  private boolean apply(Call call, List<Letter> letters, Receiver.Action action) {
    if (!call.map().owners().containsAll(List.of(sender, target))) {
      throw new RetryableException("the shard map changed", target.node().name(), null);
    }
    Place first = letters.getFirst().to();
    ApplicationTransaction delivering = requireNonNull(call.transaction());
    delivering.widen();
    delivering.bind(first.group(), first.token(), target);
    return call.atomically(transaction -> {
      var delivery = new Delivery(outbox, call, transaction, target);
      latest = delivery;
      delivery.session().boundLockWaits(LONGEST_LOCK_WAIT);
      Receipts.insert(delivery.session(), letters);
      // Another relay may have delivered them and pruned their receipts since they were read.
      Set<UUID> waiting =
          call.upkeep(
              sender,
              session ->
                  OutboxTable.present(session, OutboxTable.TABLE, OutboxTable.idsOf(letters)));
      List<Letter> undelivered =
          letters.stream().filter(letter -> waiting.contains(letter.id())).toList();
      try {
        if (!undelivered.isEmpty()) {
          action.apply(delivery, undelivered);
        }
      } catch (Exception | Error e) {
        throw new Refusal(e);
      }
      return true;
    });
  }
}
