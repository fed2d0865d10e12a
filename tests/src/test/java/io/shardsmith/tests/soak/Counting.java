package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.tests.soak.Counters.Counter;
import io.shardsmith.tests.soak.Journal.Operation;
import io.shardsmith.tests.soak.Journal.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * Reads and raises counters, of which each worker has its own, and scatters over all of them. A
 * hit's words are its counter, and the value that was read just before.
 */
final class Counting implements Workload {
  private static final int PER_WORKER = 10;
  private static final List<Long> IDS =
      LongStream.range(0, CLIENTS * THREADS * PER_WORKER).boxed().toList();
  private static final String HIT = "hit";
  private static final String SWEEP = "sweep";

  private final Counters counters;
  private final Counters.Rows rows;

  /** It has a map of its own, which no refused write brings up to date. */
  private final Counters reader;

  Counting(ClusterConfig config) {
    this.counters = ShardedCounters.open(config);
    this.rows = counters.rows();
    try {
      this.reader = ShardedCounters.open(config.withPoolSize(2));
    } catch (RuntimeException e) {
      counters.close();
      throw e;
    }
  }

  static void create(ClusterConfig config) {
    try (Counters counters = ShardedCounters.open(config)) {
      counters.createSchema();
      counters.rows().addAll(IDS.stream().map(id -> new Counter(id, 0, 0, 0)).toList());
    }
  }

  static boolean made(Operation operation) {
    return List.of(HIT, SWEEP).contains(operation.words().getFirst());
  }

  @Override
  public void step(int worker, long id, Random random, Journal journal) {
    long key = (long) worker * PER_WORKER + random.nextInt(PER_WORKER);
    switch (random.nextInt(40)) {
      case 0 ->
          journal.run(
              id,
              List.of(SWEEP),
              () -> done(rows.sweep() == IDS.size(), "a sweep miscounted", journal));
      case 1, 2, 3, 4 ->
          done(
              rows.all().stream().map(Counter::id).toList().equals(IDS),
              "a scatter did not see each row once",
              journal);
      case 5 ->
          unrecorded(
              () -> done(rows.shelve(key, random.nextInt(20)), "an update found no row", journal));
      case 6 ->
          unrecorded(() -> {
            rows.post(new Counters.Notice(worker, id));
            done(rows.stamp(worker) == id, "a replicated read was stale", journal);
          });
      default -> {
        Optional<Counter> read = reader.rows().get(key);
        done(read.isPresent(), "a read found no row", journal);
        read.ifPresent(it ->
            journal.run(
                id,
                List.of(HIT, String.valueOf(key), String.valueOf(it.hits())),
                () -> done(rows.hit(key), "an update found no row", journal)));
      }
    }
  }

  /** Each read, and each row at the end, has every acknowledged write, and none twice. */
  static void check(ClusterConfig config, List<Operation> operations) {
    var hits = new HashMap<Long, Bounds>();
    var sweeps = new Bounds();
    for (Operation operation : operations) {
      if (operation.words().getFirst().equals(SWEEP)) {
        sweeps.add(operation);
      } else {
        Bounds bounds =
            hits.computeIfAbsent(Long.valueOf(operation.words().get(1)), _ -> new Bounds());
        bounds.require(Long.parseLong(operation.words().get(2)), "what " + operation + " read");
        bounds.add(operation);
      }
    }
    try (Counters counters = ShardedCounters.open(config)) {
      List<Counter> all = counters.rows().all();
      assertThat(all).extracting(Counter::id).isEqualTo(IDS);
      for (Counter counter : all) {
        hits.getOrDefault(counter.id(), new Bounds())
            .require(counter.hits(), "the hits of " + counter);
        assertThat(counter.sweeps())
            .as("the sweeps of %s", counter)
            .isBetween(sweeps.least, sweeps.most);
      }
      Rig.await("the eventual index has caught up", () -> counters.outboxLag().pending() == 0);
    }
  }

  @Override
  public void close() {
    reader.close();
    counters.close();
  }

  private static Outcome done(boolean right, String otherwise, Journal journal) {
    if (!right) {
      journal.fault(otherwise);
    }
    return Outcome.DONE;
  }

  /** For writes that {@code verify} checks at the end, whichever way they went. */
  private static void unrecorded(Runnable write) {
    try {
      write.run();
    } catch (OutcomeUnknownException _) {
      // Either is right.
    }
  }

  /** What a count can be. A write that is in doubt may land at any later time. */
  private static final class Bounds {
    private long least;
    private long most;

    void add(Operation operation) {
      least += operation.outcome() == Outcome.DONE ? 1 : 0;
      most += operation.outcome() == Outcome.FAILED ? 0 : 1;
    }

    void require(long seen, String what) {
      assertThat(seen).as(what).isBetween(least, most);
      least = seen;
    }
  }
}
