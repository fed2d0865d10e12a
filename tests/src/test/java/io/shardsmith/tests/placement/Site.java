package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Change;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Throttle;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.placement.Estate.Street;
import io.shardsmith.tests.placement.Estate.Tenant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A cluster with a running client, whose databases are also read by plain SQL. */
final class Site<D extends Database> {
  final D client;
  final Admin admin;
  final List<TestDatabase> nodes;

  private final Databases databases;
  private final ClusterConfig config;
  private final List<Oracle> insides = new ArrayList<>();

  private Site(Databases databases, int size, Function<ClusterConfig, D> open) {
    this.databases = databases;
    nodes = new ArrayList<>(databases.create(size));
    nodes.forEach(node -> insides.add(databases.oracle(node)));
    config = ClusterConfig.ofUrls(Databases.urls(nodes)).withPoolSize(2);
    client = databases.closeLater(open.apply(config));
    client.createSchema();
    admin = databases.closeLater(Admin.open(config));
  }

  /** Tenants with ids from 0. */
  static Site<Estate> ofTenants(Databases databases, int size, int tenants) {
    var site = new Site<>(databases, size, ShardedEstate::open);
    for (long first = 0; first < tenants; first += 20_000) {
      LongStream ids = LongStream.range(first, Math.min(tenants, first + 20_000));
      site.client.tenants().add(ids.mapToObj(id -> new Tenant(id, "tenant " + id)).toList());
    }
    return site;
  }

  /** Houses with ids from 0, all on the first node. */
  static Site<Street> ofHouses(Databases databases, int size, int houses) {
    var site = new Site<>(databases, size, ShardedStreet::open);
    site.client.houses().add(IntStream.range(0, houses).mapToObj(Street.House::new).toList());
    return site;
  }

  /** The URL of a blank database, which counts as the next node here. */
  String blank() {
    nodes.add(databases.create());
    insides.add(databases.oracle(nodes.getLast()));
    // Both will use the new database, so they must close before it is dropped.
    databases.closeLater(client);
    databases.closeLater(admin);
    return nodes.getLast().url();
  }

  /** Starts a change, and stops it as a crash would when it first reports this step. */
  void stop(Change change, String step) {
    Progress stopper =
        (task, _, _) -> {
          if (task.contains(step)) {
            throw new CancellationException(step);
          }
        };
    try (Admin doomed = Admin.open(config, stopper)) {
      assertThatThrownBy(() -> doomed.apply(change, Throttle.NONE)).hasMessage(step);
    }
  }

  /** For each node, in the order of their numbers. */
  List<Long> counts(String rows) {
    return insides.stream()
        .map(node -> node.list(Long.class, "select count(*) from " + rows).getFirst())
        .toList();
  }

  /** Everything that a plan could have changed on the first node. */
  List<?> bookkeeping() {
    return Stream.of(
            "epoch, members_version from shardsmith_node",
            "* from shardsmith_range order by first_token",
            "version from shardsmith_placement")
        .map(rows -> insides.getFirst().rows("select " + rows))
        .toList();
  }
}
