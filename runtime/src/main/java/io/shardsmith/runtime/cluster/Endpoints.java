package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.jdbc.Connector;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.spi.schema.Model;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** The databases that a client has connected to: those that it was given, and those it found. */
final class Endpoints implements AutoCloseable {
  private final ClusterConfig config;
  private final Connector connector;
  private final List<Endpoint> given;
  private final Map<String, Endpoint> foundByAddress = new ConcurrentHashMap<>();

  Endpoints(ClusterConfig config, Model model) {
    this.config = config;
    this.connector = new Connector(config, model);
    List<?> sources = config.urls().isEmpty() ? config.dataSources() : config.urls();
    var opened = new ConcurrentLinkedQueue<Endpoint>();
    try {
      given =
          Parallel.map(
              IntStream.range(0, sources.size()).boxed().toList(),
              position -> {
                Endpoint endpoint = connect(sources, position);
                opened.add(endpoint);
                return endpoint;
              });
      requireOneDialect(given);
    } catch (RuntimeException e) {
      opened.forEach(Endpoint::close);
      throw e;
    }
  }

  List<Endpoint> given() {
    return given;
  }

  /** Connects to a member that was not given, with the first URL's credentials and options. */
  Endpoint find(Member member) {
    if (config.urls().isEmpty()) {
      throw new ClusterException(
          "no DataSource was given for " + member.name() + " (" + member.address() + ")");
    }
    Endpoint found = foundByAddress.get(member.address());
    if (found == null) {
      found = connectToStoredAddress(member, 0);
      foundByAddress.put(member.address(), found);
    }
    return found;
  }

  /**
   * Refuses a given URL that overrides a member's address and is not the same database. An address
   * that cannot be reached from here is why the URL was given, and proves nothing.
   */
  void requireSameDatabase(Endpoint endpoint, Member member) {
    if (config.urls().isEmpty() || endpoint.address().equals(member.address())) {
      return;
    }
    try (Endpoint stored = connectToStoredAddress(member, given.indexOf(endpoint))) {
      if (!NamedLocks.reachSameDatabase(endpoint, stored)) {
        throw new ClusterException(
            ("%s (%s) says that it is %s, but that node's stored address %s is another database;"
                    + " one of the two is a copy")
                .formatted(endpoint.name(), endpoint.address(), member.name(), member.address()));
      }
    } catch (NodeUnavailableException _) {
      // Reached only through the given URL, as behind a tunnel.
    }
  }

  @Override
  public void close() {
    Parallel.forEach(
        Stream.concat(given.stream(), foundByAddress.values().stream()).toList(), Endpoint::close);
  }

  private Endpoint connectToStoredAddress(Member member, int optionsOfUrl) {
    String url = config.urls().get(optionsOfUrl);
    String options = url.substring(given.getFirst().vendor().addressOf(url).length());
    return connector.connect(member.name(), member.address() + options);
  }

  private Endpoint connect(List<?> sources, int position) {
    Object source = sources.get(position);
    String kind = source instanceof String ? "URL " : "DataSource ";
    int first = sources.indexOf(source);
    if (first < position) {
      throw Membership.listedTwice(kind + (first + 1), kind + (position + 1));
    }
    String name = kind + (position + 1);
    return source instanceof String url
        ? connector.connect(name, url)
        : connector.connect(name, (DataSource) source);
  }

  private static void requireOneDialect(List<Endpoint> endpoints) {
    Endpoint first = endpoints.getFirst();
    for (Endpoint other : endpoints) {
      if (other.vendor().dialect() != first.vendor().dialect()) {
        throw new ClusterException(
            "the nodes have mixed dialects: %s is %s, and %s is %s"
                .formatted(first.name(), first.vendor(), other.name(), other.vendor()));
      }
    }
  }
}
