package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.jdbc.KeptIndexes;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.vendor.Vendor;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A client's view of the cluster. It keeps a lease from each node, and the map up to date. */
public final class Cluster implements AutoCloseable {
  private static final Duration RENEWAL = Node.LEASE.dividedBy(3);

  private final Model model;
  private final Endpoints endpoints;
  private final Membership membership;
  private final Background background = new Background();
  private final ReentrantLock changing = new ReentrantLock();
  private volatile @Nullable ShardMap map;

  /** Connects, and refuses nodes that are not one cluster or do not fit the model. */
  public Cluster(ClusterConfig config, Model model) {
    this.model = model;
    this.endpoints = new Endpoints(config, model);
    this.membership = new Membership(endpoints);
    try {
      joinIfReady();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public Vendor vendor() {
    return endpoints.given().getFirst().vendor();
  }

  public Background background() {
    return background;
  }

  /** Whether every table of the model exists, so that calls can be made. */
  public boolean isReady() {
    return map != null;
  }

  public ShardMap map() {
    ShardMap current = map;
    if (current == null) {
      // Another client may have created the schema since this one started.
      joinIfReady();
      current = map;
    }
    if (current == null) {
      throw new ClusterException("the cluster lacks tables of this model; call createSchema()");
    }
    return current;
  }

  /** Reads the map again, unless another thread has replaced {@code stale} meanwhile. */
  public void refresh(ShardMap stale, Watch watch) {
    changing.lock();
    try {
      if (Objects.equals(map, stale)) {
        adopt(stale.reread(watch));
      }
    } finally {
      changing.unlock();
    }
  }

  public void createSchema() {
    changing.lock();
    try {
      ShardMap current = map;
      if (current == null) {
        membership.form(model);
      }
      List<Node> nodes = current == null ? membership.find() : current.nodes();
      new SchemaCreation(model, nodes).run();
      if (current == null) {
        start(nodes);
      }
    } finally {
      changing.unlock();
    }
  }

  @Override
  public void close() {
    background.close();
    endpoints.close();
  }

  private void joinIfReady() {
    changing.lock();
    try {
      List<Node> nodes = isReady() ? List.of() : membership.find();
      if (!nodes.isEmpty() && new SchemaCreation(model, nodes).isDone()) {
        start(nodes);
      }
    } finally {
      changing.unlock();
    }
  }

  private void start(List<Node> nodes) {
    Parallel.forEach(nodes, node -> node.ask(Watch.NONE));
    adopt(ShardMap.read(nodes));
    for (Node node : nodes) {
      background.repeat("the lease from " + node.name(), RENEWAL, () -> renewLease(node));
    }
  }

  private void adopt(ShardMap fresh) {
    KeptIndexes kept = fresh.indexes().keptBy(model);
    fresh.nodes().forEach(node -> node.endpoint().keep(kept));
    map = fresh;
  }

  private void renewLease(Node node) {
    ShardMap current = map();
    if (node.askBriefly(Watch.NONE).epoch() != current.epochOf(node)) {
      refresh(current, Watch.NONE);
    }
    if (node.isCatalog()) {
      for (IndexState unknown : map().indexes().unknownTo(model)) {
        try (Session session = node.endpoint().borrowForUpkeep(Watch.NONE)) {
          unknown.object(session);
        }
      }
    }
  }
}
