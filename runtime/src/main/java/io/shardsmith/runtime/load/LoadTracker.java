package io.shardsmith.runtime.load;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.placement.RangeMap;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.route.Stop;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts a sample of what a client asks of each node and key, and reports it every 2 seconds. */
public final class LoadTracker implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(2);

  private final boolean isOn;
  private final Traffic reads = new Traffic();
  private final Traffic writes = new Traffic();
  private final LoadReporter reporter;
  private long reportedAt = System.nanoTime();

  public LoadTracker(Cluster cluster, boolean isOn) {
    this.isOn = isOn;
    this.reporter = new LoadReporter(cluster);
    if (isOn) {
      cluster.background().repeat("the load report", INTERVAL, this::report);
    }
  }

  public void read(Call call, Route route, List<Stop> stops) {
    sample(reads, call, route, stops);
  }

  public void write(Call call, Route route, List<Stop> stops) {
    sample(writes, call, route, stops);
  }

  public void write(Owner owner, Table table, RowImage row) {
    int weight = isOn ? writes.sample() : 0;
    if (weight > 0) {
      writes.onNode(owner.node().name(), weight);
      writes.onKey(
          requireNonNull(table.group()), row.token(), row.valuesOf(table.shardKey()), weight);
    }
  }

  @Override
  public void close() {
    reporter.close();
  }

  private void sample(Traffic traffic, Call call, Route route, List<Stop> stops) {
    int weight = isOn ? traffic.sample() : 0;
    if (weight > 0) {
      new Sample(traffic, call, weight).count(route, stops);
    }
  }

  /** A call that stands for {@code weight} of them. */
  private record Sample(Traffic traffic, Call call, int weight) {
    void count(Route route, List<Stop> stops) {
      switch (route) {
        case Route.Key(Group group, Object key) -> keys(group, Collections.singletonList(key));
        case Route.Keys keys -> keys(keys.group(), keys.keys());
        case Route.SubKeys(Group group, var keys) -> wholeKeys(group, keys);
        case Route.Ids ids -> found(ids.group(), stops);
        case Route.Terms terms -> found(requireNonNull(terms.index().table().group()), stops);
        default -> stops.forEach(stop -> visit(stop.owner()));
      }
    }

    private void keys(Group group, List<? extends @Nullable Object> keys) {
      for (Object key : keys) {
        long token = Tokens.of(group, key);
        visit(owners(group).ownerOf(token));
        traffic.onKey(group, token, key, weight);
      }
    }

    private void wholeKeys(Group group, List<? extends @Nullable Object> keys) {
      for (Object key : keys) {
        var span = Tokens.spanOf(group, key);
        owners(group).ownersOf(span.first(), span.last()).stream().distinct().forEach(this::visit);
        traffic.onKey(group, span.first(), key, weight);
      }
    }

    /** A lookup that led to one key counts for that key, though it does not tell its value. */
    private void found(Group group, List<Stop> stops) {
      stops.forEach(stop -> visit(stop.owner()));
      if (stops.size() == 1 && stops.getFirst().token() != 0) {
        traffic.onKey(group, stops.getFirst().token(), null, weight);
      }
    }

    private void visit(Owner owner) {
      traffic.onNode(owner.node().name(), weight);
    }

    private RangeMap<Owner> owners(Group group) {
      return call.map().group(group.name());
    }
  }

  private void report() {
    long now = System.nanoTime();
    double seconds = (double) (now - reportedAt) / 1e9;
    reportedAt = now;
    reporter.report(new LoadReport(reads.rates(seconds), writes.rates(seconds)));
  }
}
