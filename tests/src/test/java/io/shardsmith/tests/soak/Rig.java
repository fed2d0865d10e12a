package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Four nodes on two servers, and clients that work on them while everything is made to fail. */
final class Rig implements AutoCloseable {
  /** The long form is {@code -Dsoak.operations=100000}. */
  static final long OPERATIONS = Long.getLong("soak.operations", 400);

  /** Ends a soak early, on a machine that is too slow for its operations. */
  private static final Duration LONGEST = Duration.ofMinutes(Long.getLong("soak.minutes", 600));

  static final long SEED = Long.getLong("soak.seed", 1);
  private static final long OPERATIONS_PER_FAULT = Math.max(100, OPERATIONS / 50);
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Path folder;
  private final List<SoakServer> servers = new ArrayList<>();

  private enum Fault {
    KILLED_CLIENT,
    CUT_CONNECTIONS,
    CRASHED_SERVER
  }

  Rig(Path folder) throws IOException {
    this.folder = folder;
    servers.add(new CrashableServer(folder.resolve("a")));
    servers.add(new CrashableServer(folder.resolve("b")));
  }

  /** The URLs of new nodes. */
  List<String> createNodes(String name) throws SQLException {
    var urls = new ArrayList<String>();
    for (int node = 0; node < 4; node++) {
      urls.add(servers.get(node % 2).createDatabase(name + node));
    }
    return urls;
  }

  /**
   * Runs a workload to its end, and returns what its clients wrote down.
   *
   * @param halfway runs beside the clients, from when half of their work is done
   */
  List<Journal.Operation> soak(String workload, List<String> urls, Runnable halfway)
      throws Exception {
    var random = new Random(SEED);
    var clients = new ArrayList<ClientProcess>();
    try {
      for (int i = 0; i < Workload.CLIENTS; i++) {
        clients.add(new ClientProcess(workload, i, urls, folder, random.nextLong()));
      }
      Instant start = Instant.now();
      CompletableFuture<Void> aside = null;
      int faults = 0;
      for (double done = 0; aside == null || !aside.isDone() || done < 1; ) {
        long operations = awaitProgress(clients, (faults + 1) * OPERATIONS_PER_FAULT);
        double timeUsed =
            Duration.between(start, Instant.now()).toMillis() / (double) LONGEST.toMillis();
        done = Math.max((faults + 1.0) * OPERATIONS_PER_FAULT / OPERATIONS, timeUsed);
        if (aside == null && done >= 0.5) {
          aside = CompletableFuture.runAsync(halfway, Thread::startVirtualThread);
        }
        // Past the end, the clients only keep writing for the work beside them.
        if (done < 1) {
          cause(Fault.values()[faults++ % Fault.values().length], clients, random);
        } else if (!aside.isDone()) {
          await("more writes beside the other work", () -> total(clients) > operations);
        }
      }
      aside.join();
      for (ClientProcess client : clients) {
        client.stop();
      }
      System.out.printf(
          "%s: %d faults in %d s%n",
          workload, faults, Duration.between(start, Instant.now()).toSeconds());
      return Journal.read(clients.stream().map(ClientProcess::journal).toList());
    } finally {
      for (ClientProcess client : clients) {
        client.close();
      }
    }
  }

  private void cause(Fault fault, List<ClientProcess> clients, Random random) throws Exception {
    SoakServer server = servers.get(random.nextInt(servers.size()));
    switch (fault) {
      case KILLED_CLIENT ->
          clients.get(random.nextInt(clients.size())).killAndRestart(random.nextLong());
      case CUT_CONNECTIONS -> server.cutConnections();
      case CRASHED_SERVER -> server.crash();
    }
  }

  private static long awaitProgress(List<ClientProcess> clients, long operations) throws Exception {
    await("the clients get to " + operations + " operations", () -> total(clients) >= operations);
    return total(clients);
  }

  private static long total(List<ClientProcess> clients) throws IOException {
    long total = 0;
    for (ClientProcess client : clients) {
      total += client.operations();
    }
    return total;
  }

  List<SoakServer> servers() {
    return servers;
  }

  static void await(String what, Callable<Boolean> condition) {
    Instant limit = Instant.now().plus(PATIENCE);
    try {
      while (!condition.call()) {
        assertThat(Instant.now()).as(what).isBefore(limit);
        Thread.sleep(50);
      }
    } catch (Exception e) {
      throw new AssertionError(what, e);
    }
  }

  static ClusterConfig config(List<String> urls) {
    return ClusterConfig.ofUrls(urls.toArray(String[]::new));
  }

  @Override
  public void close() throws IOException {
    for (SoakServer server : servers) {
      server.close();
    }
  }
}
