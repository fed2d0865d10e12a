package io.shardsmith.tests.outbox;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Waits;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Two databases, the clients on them, and a look into their system tables. */
final class Nodes<D extends Database> {
  private final Databases databases;
  private final Function<ClusterConfig, D> opener;
  private final List<TestDatabase> nodes;
  private final List<Oracle> insides;

  Nodes(Databases databases, Function<ClusterConfig, D> opener) {
    this.databases = databases;
    this.opener = opener;
    this.nodes = databases.create(2);
    this.insides = nodes.stream().map(databases::oracle).toList();
    try (D first = openBeside()) {
      first.createSchema();
    }
  }

  /** Waits for what background work brings about. */
  static void await(String what, BooleanSupplier condition) {
    Waits.until(what, Duration.ofSeconds(40), condition);
  }

  /** A client that need not wait for the lease of an earlier one to run out. */
  D open() {
    execute("delete from shardsmith_relay");
    return openBeside();
  }

  D openBeside() {
    return opener.apply(config());
  }

  ClusterConfig config() {
    return ClusterConfig.ofUrls(Databases.urls(nodes));
  }

  D openThrough(List<Proxy> proxies) {
    execute("delete from shardsmith_relay");
    return opener.apply(ClusterConfig.ofUrls(Proxy.urls(proxies)));
  }

  List<Proxy> proxies() {
    return nodes.stream().map(databases::proxy).toList();
  }

  void execute(String sql) {
    insides.forEach(inside -> inside.update(sql));
  }

  <T> List<T> list(Class<T> type, String sql) {
    return insides.stream().flatMap(inside -> inside.list(type, sql).stream()).toList();
  }

  <T> List<T> listOn(int node, Class<T> type, String sql) {
    return insides.get(node).list(type, sql);
  }

  long count(String rows) {
    return list(Long.class, "select count(*) from " + rows).stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  /**
   * Looks several times, since a letter can lead to another on a node that was looked at before.
   */
  boolean isDrained() {
    return count("shardsmith_outbox") + count("shardsmith_outbox") + count("shardsmith_outbox")
        == 0;
  }

  void awaitDrained() {
    await("the outbox is empty", this::isDrained);
  }
}
