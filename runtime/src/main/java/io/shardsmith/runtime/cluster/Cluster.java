package io.shardsmith.runtime.cluster;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.jdbc.KeptIndexes;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A client's view of the cluster. It keeps a lease from each node, and the map up to date. */
public final class Cluster implements AutoCloseable {
  private final Model model;
  private final Endpoints endpoints;
  private final Membership membership;
  private final Background background = new Background();
  private final ReentrantLock changing = new ReentrantLock();
  private final Set<Integer> keptMembers = new HashSet<>();
  private final AtomicLong readingsBegun = new AtomicLong();
  private @Nullable Roster roster;
  private volatile @Nullable ShardMap map;

  /**
   * Connects, and refuses nodes that are not one cluster or do not fit the model. A cluster that
   * exists is joined without its nodes that are down.
   */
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
    return endpoints.vendor();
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

  /** Throws the failure of a node that is down or refused, if there is one. */
  public void requireEveryNode() {
    map().nodes().forEach(node -> node.ask(Watch.NONE));
  }

  /**
   * Asks the nodes that may have changed, unless another thread has done so since {@code stale}.
   */
  public void catchUp(ShardMap stale, Watch watch) {
    long begunBefore = readingsBegun.get();
    changing.lock();
    try {
      if (readingsBegun.get() == begunBefore && Objects.equals(map, stale)) {
        adopt(read(watch, node -> !node.leaseVouchesForReport()));
      }
    } finally {
      changing.unlock();
    }
  }

  /** Asks every node, whatever the leases say. */
  public void refresh() {
    changing.lock();
    try {
      adopt(read(Watch.NONE, _ -> true));
    } finally {
      changing.unlock();
    }
  }

  /** With a node down, this succeeds only if there is nothing to create. */
  public void createSchema() {
    changing.lock();
    try {
      joinIfReady();
      if (isReady() && !read(Watch.NONE, _ -> true).nodes().stream().allMatch(Node::isReachable)) {
        return;
      }
      if (!isReady()) {
        membership.form(model);
        roster = new Roster(endpoints, membership, membership.find().orElseThrow());
      }
      SchemaCreation.run(model, () -> read(Watch.NONE, _ -> true));
      adopt(read(Watch.NONE, _ -> true));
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
      if (isReady()) {
        return;
      }
      roster = membership.find().map(it -> new Roster(endpoints, membership, it)).orElse(null);
      if (roster != null && isWhole(read(Watch.NONE, _ -> true).nodes())) {
        adopt(read(Watch.NONE, _ -> true));
      }
    } finally {
      changing.unlock();
    }
  }

  /** Whether the nodes that answer are all enrolled, and have all of the model. */
  private boolean isWhole(List<Node> nodes) {
    List<Node> answering = nodes.stream().filter(node -> node.lastReport().isPresent()).toList();
    if (answering.isEmpty()) {
      nodes.forEach(node -> node.ask(Watch.NONE));
    }
    return answering.stream()
            .allMatch(node -> node.lastReport().map(it -> it.state().cluster()).isPresent())
        && SchemaCreation.isDone(model, answering);
  }

  private ShardMap read(Watch watch, Predicate<Node> mayHaveChanged) {
    readingsBegun.incrementAndGet();
    return new MapReader(requireNonNull(roster), watch).read(mayHaveChanged);
  }

  private void adopt(ShardMap fresh) {
    KeptIndexes kept = fresh.indexes().keptBy(model);
    fresh.nodes().forEach(node -> node.endpoint().keep(kept));
    Roster current = requireNonNull(roster);
    boolean first = map == null;
    map = fresh;
    if (first) {
      new Follower(this, current, model).start();
    }
    for (Member member : fresh.members().all()) {
      if (keptMembers.add(member.number())) {
        current
            .node(member.number())
            .ifPresent(node -> new NodeKeeper(current, node, this::discard).start(background));
      }
    }
  }

  private void discard(Node removed) {
    removed
        .endpoint()
        .gate()
        .shut(() -> new NodeUnavailableException("it has left the cluster", removed.name(), null));
    endpoints.discard(removed.endpoint());
  }
}
