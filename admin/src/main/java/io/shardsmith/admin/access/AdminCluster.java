package io.shardsmith.admin.access;

import io.shardsmith.admin.Progress;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.ShardMap;
import io.shardsmith.runtime.jdbc.Connector;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.replication.ReplicatedTables;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Recovery;
import io.shardsmith.runtime.vendor.Vendor;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A connection to every node of a cluster, which has no model of its own. */
public final class AdminCluster implements AutoCloseable {
  /** Short, since applications may be waiting behind what the waiter already holds. */
  public static final Duration LOCK_WAIT = Duration.ofSeconds(1);

  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int CONNECTIONS = 10;
  private static final Model NO_MODEL =
      new Model(List.of(), List.of(), List.of(), List.of(), () -> "");

  private final ClusterConfig config;
  private final Cluster cluster;
  private final ReplicatedTables replicated;
  private final Progress progress;

  public AdminCluster(ClusterConfig config, Progress progress) {
    this.config = config.withPoolSize(CONNECTIONS);
    this.cluster = new Cluster(this.config, NO_MODEL);
    if (!cluster.isReady()) {
      cluster.close();
      throw new ClusterException(
          "that database is not a node of a cluster; the application's createSchema() forms one");
    }
    this.replicated = new ReplicatedTables(cluster, config.lockTimeout());
    this.progress = progress;
  }

  public ClusterConfig config() {
    return config;
  }

  /** Connects to a database that is no member yet. A URL without options gets the cluster's. */
  public Endpoint connect(String name, String url) {
    String given = config.urls().isEmpty() ? "" : config.urls().getFirst();
    boolean bare =
        Vendor.ofUrl(url)
            .map(it -> it.dialect() == vendor().dialect() && it.addressOf(url).equals(url))
            .orElse(false);
    String options = bare ? given.substring(vendor().addressOf(given).length()) : "";
    return new Connector(config, NO_MODEL).connect(name, url + options);
  }

  /** Finishes abandoned distributed transactions, as running clients do. */
  public Recovery recovery() {
    return new Recovery(cluster);
  }

  public Vendor vendor() {
    return cluster.vendor();
  }

  public List<Node> nodes() {
    return cluster.map().nodes();
  }

  public Node catalog() {
    return cluster.map().catalog().node();
  }

  public Progress progress() {
    return progress;
  }

  /** Reads the model, and the map afresh so that it has all of the model's groups. */
  public StoredModel readModel() {
    cluster.requireEveryNode();
    StoredModel model = catalog().run(StoredModel::read);
    refresh();
    return model;
  }

  public ShardMap map() {
    return cluster.map();
  }

  public void refresh() {
    cluster.refresh();
  }

  /** Keeps other commands from changing the cluster, until the returned session is closed. */
  public Session takeTurn() {
    while (true) {
      cluster.requireEveryNode();
      Node catalog = catalog();
      Session turn = takeTurnOn(catalog.endpoint());
      boolean held = false;
      try {
        // The command before may have handed the catalog over, and with it this lock.
        refresh();
        held = catalog().number() == catalog.number();
        if (held) {
          return turn;
        }
      } finally {
        if (!held) {
          turn.close();
        }
      }
    }
  }

  /** The same, for the commands that mend nodes which are down or refused, the catalog too. */
  public Session takeTurnOn(Endpoint catalog) {
    progress.update("waiting for other commands to finish", 0, 0);
    return NamedLocks.take(catalog::borrowPastGate, "admin");
  }

  /** Why each node that is down or refused cannot be used, by its name. */
  public Map<String, String> outages() {
    var reasons = new LinkedHashMap<String, String>();
    for (Node node : nodes()) {
      try {
        node.askBriefly(Watch.NONE);
      } catch (NodeUnavailableException | ClusterException e) {
        reasons.put(node.name(), String.valueOf(e.getMessage()));
      }
    }
    return reasons;
  }

  /** Has a node apply the replicated tables' log up to {@code number}. */
  public void catchUp(Node node, long number) {
    catalog().noteReplicated(number);
    replicated.bringUpToDate(Call.inBackground(map()), node);
  }

  /** Runs work that can be repeated, again if the map changes or it loses a conflict for a lock. */
  public <R> R attempt(Function<Call, R> work) {
    long start = System.nanoTime();
    while (true) {
      ShardMap map = map();
      try {
        return work.apply(Call.inBackground(map));
      } catch (NodeUnavailableException e) {
        throw e;
      } catch (StaleMapException | RetryableException e) {
        if (System.nanoTime() - start > PATIENCE.toNanos()) {
          throw e;
        }
        pause(Duration.ofMillis(50));
        cluster.refresh();
      }
    }
  }

  public void pause(Duration length) {
    Watch.NONE.pause(length, catalog().name());
  }

  @Override
  public void close() {
    cluster.close();
  }
}
