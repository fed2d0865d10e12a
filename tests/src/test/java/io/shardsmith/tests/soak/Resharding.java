package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.cluster.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds and removes nodes under working clients, and causes a fault every so many of the mover's
 * steps.
 */
final class Resharding implements AutoCloseable {
  private static final int STEPS_PER_FAULT = Integer.getInteger("soak.stepsPerFault", 60);
  private static final Duration PAST_A_LEASE = Node.LEASE.plusMillis(500);

  private final Path folder;
  private final String url;
  private final List<SoakServer> servers;
  private final Random random;
  private final List<ClientProcess> clients = new ArrayList<>();
  private final Map<Fault, Integer> caused = new TreeMap<>();
  private @Nullable Process mover;
  private int changes;
  private long stepsToFault;

  private enum Fault {
    KILLED_MOVER,
    PAUSED_CLIENT,
    CRASHED_SERVER,
    KILLED_CLIENT,
    CUT_CONNECTIONS
  }

  /** The node at {@code url} is never removed. */
  Resharding(Path folder, String url, List<SoakServer> servers, long seed) throws IOException {
    this.folder = folder;
    this.url = url;
    this.servers = servers;
    this.random = new Random(seed);
    this.stepsToFault = nextGap();
    for (int i = 0; i < Workload.CLIENTS; i++) {
      clients.add(new ClientProcess(Everything.NAME, i, List.of(url), folder, random.nextLong()));
    }
  }

  /** Runs a {@link Resharder} until one has finished. */
  void change(String action, String node) throws Exception {
    awaitWork();
    Path output = Files.createFile(folder.resolve("mover" + ++changes + ".out"));
    List<String> arguments = List.of(url, action, node);
    mover = ClientProcess.java(Resharder.class, arguments, output);
    for (long seen = 0; mover.isAlive(); ) {
      long before = seen;
      Rig.await("the mover goes on", () -> !mover.isAlive() || stepsIn(output) > before);
      stepsToFault -= stepsIn(output) - before;
      if (stepsToFault <= 0 && mover.isAlive()) {
        cause(arguments, output);
        stepsToFault = nextGap();
      }
      seen = stepsIn(output);
      for (ClientProcess client : clients) {
        client.requireNoFault();
      }
    }
    assertThat(mover.exitValue()).as(() -> ClientProcess.endOf(output)).isZero();
  }

  /** The one client that is never killed. */
  ClientProcess survivor() {
    return clients.getFirst();
  }

  List<Journal.Operation> finish() throws Exception {
    awaitWork();
    for (ClientProcess client : clients) {
      client.stop();
    }
    System.out.println("faults: " + caused);
    return Journal.read(clients.stream().map(ClientProcess::journal).toList());
  }

  @Override
  public void close() throws IOException {
    if (mover != null) {
      mover.destroyForcibly();
    }
    for (ClientProcess client : clients) {
      client.close();
    }
  }

  private void cause(List<String> arguments, Path output) throws Exception {
    int count = caused.values().stream().mapToInt(it -> it).sum();
    Fault fault = Fault.values()[count % Fault.values().length];
    caused.merge(fault, 1, Integer::sum);
    SoakServer server = servers.get(random.nextInt(servers.size()));
    switch (fault) {
      case KILLED_MOVER -> {
        mover.destroyForcibly().waitFor();
        mover = ClientProcess.java(Resharder.class, arguments, output);
      }
      case PAUSED_CLIENT -> clients.get(random.nextInt(clients.size())).pause(PAST_A_LEASE);
      case KILLED_CLIENT ->
          clients.get(1 + random.nextInt(clients.size() - 1)).killAndRestart(random.nextLong());
      case CRASHED_SERVER -> server.crash();
      case CUT_CONNECTIONS -> server.cutConnections();
    }
  }

  private void awaitWork() throws IOException {
    for (ClientProcess client : clients) {
      long before = client.operations();
      Rig.await("each client is at work", () -> client.operations() > before + 5);
    }
  }

  private long nextGap() {
    return STEPS_PER_FAULT / 2 + random.nextLong(STEPS_PER_FAULT);
  }

  private static long stepsIn(Path output) throws IOException {
    return Files.readAllLines(output).stream()
        .filter(line -> line.startsWith(Resharder.STEP))
        .count();
  }
}
