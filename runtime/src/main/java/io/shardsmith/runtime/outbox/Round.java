package io.shardsmith.runtime.outbox;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.vendor.Vendor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Reads the letters that are due on one node, and has those delivered whose turn it is. */
final class Round {
  /** Nobody waits for a parked lane, but it is looked at now and then. */
  static final Duration LONGEST_DELAY = Duration.ofMinutes(1);

  private static final int MOST_LETTERS = 1000;

  private final Outbox outbox;
  private final Call call;
  private final Owner sender;
  private final RelayLease lease;
  private final boolean retrying;
  private final Map<String, Receiver> receivers;

  Round(Outbox outbox, Call call, Owner sender, RelayLease lease, boolean retrying) {
    this.outbox = outbox;
    this.call = call;
    this.sender = sender;
    this.lease = lease;
    this.retrying = retrying;
    this.receivers = outbox.receivers();
  }

  boolean keepLease() {
    return lease.keep(call, sender, receivers.keySet());
  }

  /** Says whether there was anything for this client to do. */
  boolean run() {
    List<Letter> due =
        call.upkeep(
            sender,
            session ->
                OutboxTable.due(session, sender, receivers.keySet(), retrying, MOST_LETTERS));
    if (due.isEmpty() || !keepLease()) {
      return false;
    }
    var routes = new HashMap<Map.Entry<Owner, Receiver>, List<Letter>>();
    for (Letter letter : inTurn(withTargets(due))) {
      routes
          .computeIfAbsent(
              Map.entry(
                  letter.to().ownerIn(call.map()), requireNonNull(receivers.get(letter.kind()))),
              _ -> new ArrayList<>())
          .add(letter);
    }
    Parallel.forEach(
        List.copyOf(routes.entrySet()),
        route ->
            new Courier(
                    outbox,
                    call,
                    sender,
                    route.getKey().getKey(),
                    route.getKey().getValue(),
                    retrying)
                .deliver(route.getValue(), this::keepLease));
    return true;
  }

  /** A letter to a group that is gone, or between owners, must not stop the others. */
  private List<Letter> withTargets(List<Letter> due) {
    var placed = new ArrayList<Letter>();
    var setbacks = new Setbacks(outbox);
    for (Letter letter : due) {
      try {
        letter.to().ownerIn(call.map());
        placed.add(letter);
      } catch (StaleMapException e) {
        setbacks.add(letter, e);
      }
    }
    setbacks.store(call, sender);
    return placed;
  }

  /**
   * Returns, in order, the letters that have only each other ahead of them in their lanes. A lane
   * that has another letter in the way is put off until that one is due.
   */
  private List<Letter> inTurn(List<Letter> due) {
    if (due.stream().allMatch(Letter::isAlone)) {
      return due;
    }
    Vendor vendor = outbox.cluster().vendor();
    var byId = new HashMap<UUID, Letter>();
    due.forEach(letter -> byId.put(letter.id(), letter));
    var ready = new ArrayList<Letter>();
    var moving = new HashSet<Long>();
    var blocked = new HashSet<Long>();
    var delays = new TreeMap<Long, BoundSql>();
    for (OutboxTable.Queued queued :
        call.upkeep(sender, session -> OutboxTable.lanesUpTo(session, due))) {
      Letter letter = byId.get(queued.id());
      if (letter != null && !letter.parked() && !blocked.contains(queued.lane())) {
        ready.add(letter);
        moving.add(queued.lane());
      } else if (blocked.add(queued.lane()) && !moving.contains(queued.lane())) {
        delays.put(
            queued.lane(),
            letter == null
                ? OutboxTable.putOffBehind(vendor, queued, Setbacks.FIRST_DELAY)
                : OutboxTable.putOff(vendor, queued.lane(), 0, LONGEST_DELAY));
      }
    }
    delays.values().forEach(delay -> call.upkeep(sender, session -> session.update(delay)));
    return ready;
  }
}
