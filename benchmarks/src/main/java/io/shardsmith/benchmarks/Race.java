package io.shardsmith.benchmarks;

import static java.util.Objects.requireNonNull;

import io.shardsmith.benchmarks.contestant.Contestant;
import io.shardsmith.benchmarks.contestant.HandRouted;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the contestants on one workload, in short turns, so that all meet the same noise. */
final class Race {
  static final String CLIENT_THREAD = "client";

  private static final Duration SLICE = Duration.ofMillis(60);
  private static final int CHECKED_CALLS = 10;

  private final Workload workload;
  private final List<Contestant> contestants;
  private final ExecutorService threads;
  private final int clients;
  private final Map<Contestant, AtomicLong> nextCall = new HashMap<>();

  Race(Workload workload, List<Contestant> contestants, ExecutorService threads, int clients) {
    this.workload = workload;
    this.contestants = contestants;
    this.threads = threads;
    this.clients = clients;
  }

  /** Fails unless all give the same answers. */
  void checkAnswers() {
    for (int i = 0; i < CHECKED_CALLS; i++) {
      Map<String, Object> answers = new LinkedHashMap<>();
      for (Contestant contestant : contestants) {
        long n = counterOf(contestant).getAndIncrement();
        answers.put(
            contestant.name(),
            workload.answer().of(contestant, n, workload.call().run(contestant, n)));
      }
      if (Set.copyOf(answers.values()).size() != 1) {
        throw new IllegalStateException(
            "The answers to " + workload.name() + " differ: " + answers);
      }
    }
  }

  /** Each contestant's slices. Those at one position are from one round. */
  List<List<Slice>> run(Duration time) {
    Map<Contestant, List<Slice>> slices = new LinkedHashMap<>();
    contestants.forEach(contestant -> slices.put(contestant, new ArrayList<>()));
    List<Contestant> order = new ArrayList<>(contestants);
    long end = System.nanoTime() + time.toNanos();
    for (int round = 1; System.nanoTime() < end; round++) {
      order.forEach(contestant -> requireNonNull(slices.get(contestant)).add(slice(contestant)));
      // Together these go through every order, so that nobody always follows the same contestant.
      Collections.rotate(order, 1);
      if (round % order.size() == 0) {
        Collections.reverse(order);
      }
    }
    return List.copyOf(slices.values());
  }

  private record Share(long calls, long nanos) {}

  private Slice slice(Contestant contestant) {
    Predicate<String> counted = threadsChargedTo(contestant);
    AtomicLong counter = counterOf(contestant);
    long first = counter.get();
    Usage before = Usage.now(counted);
    List<CompletableFuture<Share>> running =
        Stream.generate(() ->
                CompletableFuture.supplyAsync(() -> callForASlice(contestant, counter), threads))
            .limit(clients)
            .toList();
    List<Share> shares = running.stream().map(CompletableFuture::join).toList();
    Usage after = Usage.now(counted);
    if (first / workload.forgetAfter() != counter.get() / workload.forgetAfter()) {
      contestant.forget();
    }

    return new Slice(
        shares.stream().mapToLong(Share::calls).sum(),
        shares.stream().mapToDouble(share -> share.calls() * 1e9 / share.nanos()).sum(),
        after.cpuNanosSince(before) / 1e3,
        after.bytesSince(before) / 1e3);
  }

  private Share callForASlice(Contestant contestant, AtomicLong counter) {
    long start = System.nanoTime();
    long calls = 0;
    long elapsed;
    do {
      requireNonNull(workload.call().run(contestant, counter.getAndIncrement()));
      calls++;
      elapsed = System.nanoTime() - start;
    } while (elapsed < SLICE.toNanos());
    return new Share(calls, elapsed);
  }

  /**
   * Background threads run in every turn. Leaving them out of the baseline's keeps them visible.
   */
  private static Predicate<String> threadsChargedTo(Contestant contestant) {
    return contestant instanceof HandRouted
        ? Set.of(CLIENT_THREAD, HandRouted.THREAD_NAME)::contains
        : Usage.allButTheHarness();
  }

  private AtomicLong counterOf(Contestant contestant) {
    return nextCall.computeIfAbsent(contestant, _ -> new AtomicLong());
  }
}
