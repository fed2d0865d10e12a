package io.shardsmith.benchmarks;

import io.shardsmith.benchmarks.contestant.Contestant;
import io.shardsmith.benchmarks.contestant.HandRouted;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Runs the contestants on one workload. */
final class Race {
  static final String CLIENT_THREAD = "client";
  private static final int CHECKED_CALLS = 10;

  private final Workload workload;
  private final Turns turns;
  private final Map<Contestant, Turns.Lane> lanes = new LinkedHashMap<>();

  Race(Workload workload, List<Contestant> contestants, Turns turns) {
    this.workload = workload;
    this.turns = turns;
    contestants.forEach(contestant -> lanes.put(contestant, laneOf(contestant)));
  }

  /** Fails unless all give the same answers. */
  void checkAnswers() {
    for (int i = 0; i < CHECKED_CALLS; i++) {
      Map<String, Object> answers = new LinkedHashMap<>();
      lanes.forEach((contestant, lane) -> {
        long n = lane.next().getAndIncrement();
        answers.put(contestant.name(), workload.answer().of(contestant, n, lane.call().apply(n)));
      });
      if (Set.copyOf(answers.values()).size() != 1) {
        throw new IllegalStateException(
            "The answers to " + workload.name() + " differ: " + answers);
      }
    }
  }

  /** Each contestant's slices. */
  List<List<Slice>> run(Duration time) {
    return turns.run(List.copyOf(lanes.values()), time);
  }

  private Turns.Lane laneOf(Contestant contestant) {
    var next = new AtomicLong();
    var era = new AtomicLong();
    return new Turns.Lane(
        n -> workload.call().run(contestant, n),
        next,
        threadsChargedTo(contestant),
        () -> {
          long now = next.get() / workload.forgetAfter();
          if (era.getAndSet(now) != now) {
            contestant.forget();
          }
        });
  }

  /**
   * Background threads run in every turn. Leaving them out of the baseline's keeps them visible.
   */
  private Predicate<String> threadsChargedTo(Contestant contestant) {
    // Virtual callers count under their carriers, which also run the background work.
    return contestant instanceof HandRouted && !turns.virtual()
        ? Set.of(CLIENT_THREAD, HandRouted.THREAD_NAME)::contains
        : Usage.allButTheHarness();
  }
}
