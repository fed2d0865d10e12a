package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.jdbc.Connector;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.vendor.Vendor;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** The databases that a client has connected to: those that it was given, and those it found. */
final class Endpoints implements AutoCloseable {
  private final ClusterConfig config;
  private final Connector connector;
  private final List<?> sources;
  private final List<CompletableFuture<Endpoint>> attempts = new CopyOnWriteArrayList<>();
  private final Map<String, Endpoint> foundByAddress = new ConcurrentHashMap<>();
  private final Set<Endpoint> open = ConcurrentHashMap.newKeySet();
  private final Set<Endpoint> verified = ConcurrentHashMap.newKeySet();
  private final Vendor vendor;
  private final Duration grace;
  private volatile boolean closed;

  /** Goes on without the given databases that are down, as long as one is not. */
  Endpoints(ClusterConfig config, Model model) {
    this.config = config;
    this.connector = new Connector(config, model);
    this.sources = config.urls().isEmpty() ? config.dataSources() : config.urls();
    try {
      long start = System.nanoTime();
      sources.forEach(_ -> attempts.add(connectToGiven(attempts.size())));
      awaitFirstSuccess();
      // Where one connection is slow to open, all are.
      grace =
          Collections.max(List.of(Node.LEASE, Duration.ofNanos(3 * (System.nanoTime() - start))));
      Attempts.await(attempts, grace);
      attempts.forEach(Attempts::requireAtWorstAnOutage);
      if (given().isEmpty()) {
        requireAllGiven();
      }
      vendor = requireOneDialect(given());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  Vendor vendor() {
    return vendor;
  }

  /** How long it is worth waiting for a connection, before going on without it. */
  Duration grace() {
    return grace;
  }

  /** Those of the given databases that are connected. */
  List<Endpoint> given() {
    return attempts.stream()
        .filter(Attempts::succeeded)
        .map(CompletableFuture::resultNow)
        .filter(open::contains)
        .toList();
  }

  void requireAllGiven() {
    attempts.forEach(Attempts::result);
    requireOneDialect(given());
  }

  /** Starts to connect to the given databases that were down. */
  synchronized void retryGiven() {
    for (int i = 0; i < attempts.size(); i++) {
      if (attempts.get(i).isCompletedExceptionally()) {
        attempts.set(i, connectToGiven(i));
      }
    }
  }

  /** Whether it can reach an address that it was not given. */
  boolean canFind() {
    return !config.urls().isEmpty() || config.newNodes().isPresent();
  }

  /** Connects to a member's stored address, with the first URL's credentials and options. */
  Endpoint find(Member member) {
    for (int i = 0; i < sources.size(); i++) {
      boolean mayBeIt =
          !(sources.get(i) instanceof String url) || vendor.addressOf(url).equals(member.address());
      if (mayBeIt && !Attempts.succeeded(attempts.get(i)) && !config.newNodes().isPresent()) {
        throw new NodeUnavailableException(
            "could not connect to " + member.address(), member.name(), null);
      }
    }
    if (!canFind()) {
      throw new ClusterException(
          "no DataSource was given for %s (%s); give one, or a function with withNewNodes"
              .formatted(member.name(), member.address()));
    }
    Endpoint found = foundByAddress.get(member.address());
    if (found == null) {
      found = track(connectToStoredAddress(member, 0));
      foundByAddress.put(member.address(), found);
    }
    return found;
  }

  /** Stands in for a member that cannot be used. */
  Endpoint absent(Member member, Supplier<ShardsmithException> reason) {
    return Endpoint.absent(member.name(), vendor, member.address(), config, reason);
  }

  /**
   * Refuses a given URL that overrides a member's address and is not the same database. An address
   * that cannot be reached from here is why the URL was given, and proves nothing.
   */
  void requireSameDatabase(Endpoint endpoint, Member member) {
    if (config.urls().isEmpty()
        || endpoint.address().equals(member.address())
        || verified.contains(endpoint)) {
      return;
    }
    int position =
        attempts.stream()
            .map(it -> Attempts.succeeded(it) && it.resultNow().equals(endpoint))
            .toList()
            .indexOf(true);
    try (Endpoint stored = connectToStoredAddress(member, position)) {
      if (!NamedLocks.reachSameDatabase(endpoint, stored)) {
        throw new ClusterException(
            ("%s (%s) says that it is %s, but that node's stored address %s is another database;"
                    + " one of the two is a copy")
                .formatted(endpoint.name(), endpoint.address(), member.name(), member.address()));
      }
    } catch (NodeUnavailableException _) {
      // Reached only through the given URL, as behind a tunnel.
    }
    verified.add(endpoint);
  }

  /** Closes one that no member has any more. It is not found or given again. */
  void discard(Endpoint endpoint) {
    foundByAddress.values().remove(endpoint);
    open.remove(endpoint);
    Thread.startVirtualThread(endpoint::close);
  }

  @Override
  public void close() {
    closed = true;
    Parallel.forEach(List.copyOf(open), Endpoint::close);
  }

  private Endpoint track(Endpoint endpoint) {
    open.add(endpoint);
    if (closed) {
      endpoint.close();
    }
    return endpoint;
  }

  private void awaitFirstSuccess() {
    var first = new CompletableFuture<Boolean>();
    attempts.forEach(attempt -> attempt.thenRun(() -> first.complete(true)).isDone());
    CompletableFuture<?> all = CompletableFuture.allOf(attempts.toArray(CompletableFuture[]::new));
    CompletableFuture.anyOf(first, all).exceptionally(_ -> false).join();
  }

  private Endpoint connectToStoredAddress(Member member, int optionsOfUrl) {
    if (config.urls().isEmpty()) {
      return connector.connect(
          member.name(), config.newNodes().orElseThrow().apply(member.name(), member.address()));
    }
    String url = config.urls().get(optionsOfUrl);
    String options = url.substring(vendor.addressOf(url).length());
    return connector.connect(member.name(), member.address() + options);
  }

  private CompletableFuture<Endpoint> connectToGiven(int position) {
    Object source = sources.get(position);
    String kind = source instanceof String ? "URL " : "DataSource ";
    int first = sources.indexOf(source);
    if (first < position) {
      throw Membership.listedTwice(kind + (first + 1), kind + (position + 1));
    }
    String name = kind + (position + 1);
    return Attempts.start(() ->
        track(
            source instanceof String url
                ? connector.connect(name, url)
                : connector.connect(name, (DataSource) source)));
  }

  private static Vendor requireOneDialect(List<Endpoint> endpoints) {
    Endpoint first = endpoints.getFirst();
    for (Endpoint other : endpoints) {
      if (other.vendor().dialect() != first.vendor().dialect()) {
        throw new ClusterException(
            "the nodes have mixed dialects: %s is %s, and %s is %s"
                .formatted(first.name(), first.vendor(), other.name(), other.vendor()));
      }
    }
    return first.vendor();
  }
}
