package io.shardsmith.runtime.outbox;

import io.shardsmith.runtime.cluster.Background;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Keeps one node's outbox moving. Letters that were put off have a thread of their own, so that
 * what blocks them delays no new one.
 */
final class Relay {
  private static final int POLLS_BETWEEN_SWEEPS = 30;
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);

  private final Outbox outbox;
  private final int node;
  private final Job polling;
  private final Job sending;
  private final Job retrying;
  private int polls;

  Relay(Outbox outbox, int node) {
    this.outbox = outbox;
    this.node = node;
    Background background = outbox.cluster().background();
    var forNew = new RelayLease("new");
    var forRetries = new RelayLease("retry");
    polling = new Job("polling the outbox of node " + node, background, this::lookForWork);
    sending = new Job("relaying from node " + node, background, () -> send(forNew));
    retrying = new Job("retrying from node " + node, background, () -> retry(forRetries));
  }

  /** Looks for what other clients, or earlier failures, have left. */
  void poll() {
    polling.request();
  }

  /** Relays what this client has just committed. */
  void wake() {
    sending.request();
  }

  private void lookForWork() {
    Call call = Call.inBackground(outbox.cluster().map());
    Set<String> kinds = outbox.receivers().keySet();
    OutboxTable.Waiting waiting =
        call.upkeep(ownerIn(call), session -> OutboxTable.waiting(session, kinds));
    if (waiting.fresh()) {
      sending.request();
    }
    if (waiting.putOff()) {
      retrying.request();
    }
    if (polls++ % POLLS_BETWEEN_SWEEPS == 0) {
      Receipts.sweep(call, ownerIn(call));
    }
  }

  /** Others leave their letters to the lease's holder, so it looks often for as long as it is. */
  private void send(RelayLease lease) {
    Duration pause = SHORTEST_PAUSE;
    boolean leading = lease.isHeld() || roundFor(lease, false).keepLease();
    while (leading && outbox.cluster().background().isOpen()) {
      if (roundFor(lease, false).run()) {
        pause = SHORTEST_PAUSE;
      } else if (lease.isReliedOn()) {
        sending.awaitRequest(pause);
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
      } else {
        leading = false;
      }
    }
  }

  private void retry(RelayLease lease) {
    boolean busy = true;
    while (busy && outbox.cluster().background().isOpen()) {
      busy = roundFor(lease, true).run();
    }
  }

  private Round roundFor(RelayLease lease, boolean putOff) {
    Call call = Call.inBackground(outbox.cluster().map());
    return new Round(outbox, call, ownerIn(call), lease, putOff);
  }

  private Owner ownerIn(Call call) {
    return call.map().owners().stream()
        .filter(it -> it.node().number() == node)
        .findFirst()
        .orElseThrow(() -> new StaleMapException("node-" + node));
  }
}
