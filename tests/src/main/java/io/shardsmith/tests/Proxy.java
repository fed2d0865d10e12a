package io.shardsmith.tests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A loopback TCP proxy in front of one test database, which shows and disturbs its traffic. */
public final class Proxy implements AutoCloseable {
  /** The name of every thread that a proxy runs. */
  public static final String THREAD_NAME = "test-proxy";

  /** Matches the statement that ends a transaction. */
  public static final Predicate<String> COMMIT = "commit"::equalsIgnoreCase;

  /**
   * Matches what every client sends by itself: leases, the map, load reports, looks for abandoned
   * work, and the query with which a pool sees that an H2 connection is alive.
   */
  public static final Predicate<String> BACKGROUND =
      Pattern.compile(
              "shardsmith_node|pg_prepared_xacts|xa recover|\\.in_doubt|from shardsmith_decision"
                  + "|shardsmith_(load|heartbeat)|^select .* from shardsmith_(range|move|global_index)"
                  + "|^SELECT ISOLATION_LEVEL")
          .asPredicate();

  private final TestDatabase database;
  private final ServerSocket listener;
  private final Set<ProxyLink> links = ConcurrentHashMap.newKeySet();
  private final Queue<String> statements = new ConcurrentLinkedQueue<>();
  private final List<Trap> traps = new CopyOnWriteArrayList<>();
  private volatile CompletableFuture<Boolean> flowing = CompletableFuture.completedFuture(true);
  private volatile Duration latency = Duration.ZERO;
  private volatile boolean recording;
  private volatile boolean down;

  Proxy(TestDatabase database) {
    this.database = database;
    try {
      listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.ofPlatform().daemon().name(THREAD_NAME).start(this::accept);
  }

  /** The URL that reaches the database through this proxy. */
  public String url() {
    return database.engine().server().proxiedUrl(database.name(), listener.getLocalPort());
  }

  public static String[] urls(List<Proxy> proxies) {
    return proxies.stream().map(Proxy::url).toArray(String[]::new);
  }

  /** Starts recording statements, and forgets those recorded so far. */
  public void startRecording() {
    statements.clear();
    recording = true;
  }

  /** Every statement run since recording started. */
  public List<String> allStatements() {
    return List.copyOf(statements);
  }

  /** The same, without the background traffic of leases and recovery. */
  public List<String> statements() {
    return statements.stream().filter(BACKGROUND.negate()).toList();
  }

  /** Adds this much to each round trip. */
  public void delay(Duration added) {
    latency = added;
  }

  /** Holds back all that clients send, as a silent network does, until {@link #resume}. */
  public synchronized void hold() {
    if (flowing.isDone()) {
      flowing = new CompletableFuture<>();
    }
  }

  /** Cuts every connection, and each new one until {@link #resume}. */
  public synchronized void takeDown() {
    down = true;
    links.forEach(ProxyLink::close);
  }

  public synchronized void resume() {
    down = false;
    flowing.complete(true);
  }

  /** Holds the next matching statement back until the trap is released. Other connections go on. */
  public Trap holdBefore(Predicate<String> statement) {
    return arm(new Trap(Trap.Action.HOLD, statement));
  }

  /** Cuts the connection of the next matching statement, which the database never sees. */
  public Trap cutBefore(Predicate<String> statement) {
    return arm(new Trap(Trap.Action.CUT_BEFORE, statement));
  }

  /** Lets the database run the next matching statement, and cuts the connection for a reply. */
  public Trap cutAfter(Predicate<String> statement) {
    return arm(new Trap(Trap.Action.CUT_AFTER, statement));
  }

  @Override
  public void close() throws IOException {
    listener.close();
    takeDown();
    flowing.complete(true);
    traps.forEach(Trap::release);
  }

  /** Notes a client's statements, waits as told, and returns the trap that they sprang. */
  Optional<Trap> admit(List<String> sent) {
    flowing.join();
    if (latency.isPositive()) {
      LockSupport.parkNanos(latency.toNanos());
    }
    if (recording) {
      statements.addAll(sent);
    }
    return traps.stream().filter(trap -> sent.stream().anyMatch(trap::springOn)).findFirst();
  }

  private Trap arm(Trap trap) {
    traps.add(trap);
    return trap;
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        link(listener.accept());
      } catch (IOException _) {
        // The listener was closed, which ends the loop.
      }
    }
  }

  private synchronized void link(Socket client) throws IOException {
    if (down) {
      client.close();
      return;
    }
    var link = new ProxyLink(this, client, database.engine().server());
    links.add(link);
    Thread.ofPlatform()
        .daemon()
        .name(THREAD_NAME)
        .start(() -> {
          link.run();
          links.remove(link);
        });
  }
}
