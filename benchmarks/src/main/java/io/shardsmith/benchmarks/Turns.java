package io.shardsmith.benchmarks;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Times several ways of making a call, in short turns, so that all meet the same noise. */
record Turns(ExecutorService threads, int clients, boolean virtual) implements AutoCloseable {
  private static final Duration SLICE = Duration.ofMillis(60);

  /** Enough for each of a crowd of callers to make several calls. */
  private static final Duration SLICE_PER_CLIENT = Duration.ofNanos(500_000);

  /**
   * One way of making the call.
   *
   * @param next the number of its next call
   * @param charged the threads whose work counts as its own
   */
  record Lane(
      LongFunction<Object> call, AtomicLong next, Predicate<String> charged, Runnable afterTurn) {
    Lane(LongFunction<Object> call) {
      this(call, new AtomicLong(), Usage.allButTheHarness(), () -> {});
    }
  }

  private record Share(long calls, long nanos) {}

  static Turns of(int clients, boolean virtual) {
    ThreadFactory platform = Thread.ofPlatform().name(Race.CLIENT_THREAD).factory();
    return new Turns(
        virtual
            ? Executors.newVirtualThreadPerTaskExecutor()
            : Executors.newFixedThreadPool(clients, platform),
        clients,
        virtual);
  }

  @Override
  public void close() {
    threads.close();
  }

  /** Each lane's slices. Those at one position are from one round. */
  List<List<Slice>> run(List<Lane> lanes, Duration time) {
    Map<Lane, List<Slice>> slices = new LinkedHashMap<>();
    lanes.forEach(lane -> slices.put(lane, new ArrayList<>()));
    List<Lane> order = new ArrayList<>(lanes);
    long end = System.nanoTime() + time.toNanos();
    for (int round = 1; System.nanoTime() < end; round++) {
      order.forEach(lane -> requireNonNull(slices.get(lane)).add(slice(lane)));
      // Together these go through every order, so that nobody always follows the same lane.
      Collections.rotate(order, 1);
      if (round % order.size() == 0) {
        Collections.reverse(order);
      }
    }
    return List.copyOf(slices.values());
  }

  Slice slice(Lane lane) {
    Usage before = Usage.now(lane.charged());
    long start = System.nanoTime();
    long end = start + Math.max(SLICE.toNanos(), clients * SLICE_PER_CLIENT.toNanos());
    List<CompletableFuture<Share>> running =
        Stream.generate(
                () -> CompletableFuture.supplyAsync(() -> callUntil(lane, start, end), threads))
            .limit(clients)
            .toList();
    List<Share> shares = running.stream().map(CompletableFuture::join).toList();
    Usage after = Usage.now(lane.charged());
    lane.afterTurn().run();
    return new Slice(
        shares.stream().mapToLong(Share::calls).sum(),
        shares.stream().mapToDouble(share -> share.calls() * 1e9 / share.nanos()).sum(),
        after.cpuNanosSince(before) / 1e3,
        after.bytesSince(before) / 1e3);
  }

  private static Share callUntil(Lane lane, long start, long end) {
    long calls = 0;
    long now;
    do {
      requireNonNull(lane.call().apply(lane.next().getAndIncrement()));
      calls++;
      now = System.nanoTime();
    } while (now < end);
    return new Share(calls, now - start);
  }
}
