package io.shardsmith.tests.soak;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.RetryableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A process that runs a workload until its input ends, or it is killed. */
final class Client {
  private static final long IDS_PER_START = 1_000_000_000;
  private static final Duration PAUSE = Duration.ofMillis(100);

  private static volatile boolean stopping;

  private Client() {}

  /** Takes the workload, the journal, the client's number, a count of starts, a seed, and URLs. */
  static void main(String[] arguments) throws Exception {
    var journal = new Journal(Path.of(arguments[1]));
    int client = Integer.parseInt(arguments[2]);
    long start = Long.parseLong(arguments[3]);
    var random = new Random(Long.parseLong(arguments[4]));
    ClusterConfig config =
        ClusterConfig.ofUrls(Arrays.copyOfRange(arguments, 5, arguments.length))
            .withConnectionTimeout(Duration.ofSeconds(2));
    var ids = new AtomicLong(start * IDS_PER_START);
    Thread.ofPlatform().daemon().start(Client::awaitEndOfInput);

    try (Workload workload = open(arguments[0], config);
        ExecutorService threads = Executors.newFixedThreadPool(Workload.THREADS)) {
      for (int thread = 0; thread < Workload.THREADS; thread++) {
        int worker = client * Workload.THREADS + thread;
        var own = new Random(random.nextLong());
        threads.execute(() ->
            repeat(() -> workload.step(worker, ids.incrementAndGet(), own, journal), journal));
      }
    }
  }

  /** A server may be down just then. */
  private static Workload open(String name, ClusterConfig config) {
    while (true) {
      try {
        return switch (name) {
          case "bank" -> new Transfers(config);
          case Everything.NAME -> new Everything(config.withPoolSize(Workload.THREADS));
          default -> new IndexedWrites(config);
        };
      } catch (DatabaseException e) {
        if (stopping) {
          throw e;
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private static void repeat(Runnable step, Journal journal) {
    while (!stopping) {
      try {
        step.run();
      } catch (RetryableException _) {
        // A read met a server that is down.
        LockSupport.parkNanos(PAUSE.toNanos());
      } catch (RuntimeException e) {
        journal.fault(e + " at " + Arrays.asList(e.getStackTrace()).subList(0, 4));
      }
    }
  }

  private static void awaitEndOfInput() {
    try {
      System.in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      stopping = true;
    }
  }
}
