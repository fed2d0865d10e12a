package io.shardsmith.tests.runtime;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * Three nodes, a client that reaches them directly, and a proxy for each for clients that suffer.
 */
final class ClubCluster {
  static final int NODES = 3;

  final Club club;
  final List<TestDatabase> nodes;
  private final List<Oracle> insides;
  private final List<List<Long>> keysByNode = new ArrayList<>();

  ClubCluster(Databases databases) {
    nodes = databases.create(NODES);
    club = databases.closeLater(ShardedClub.open(config()));
    club.createSchema();
    insides = nodes.stream().map(databases::oracle).toList();
    club.visits().addAll(LongStream.range(0, 60).mapToObj(key -> Club.Visit.of(key, 0)).toList());
    insides.forEach(
        node -> keysByNode.add(node.list(Long.class, "select member_id from visit order by 1")));
  }

  /** A client whose connections a test can hold or cut. */
  record Proxied(Club club, List<Proxy> proxies) {
    Proxy proxy(int node) {
      return proxies.get(node);
    }
  }

  ClusterConfig config() {
    return ClusterConfig.ofUrls(Databases.urls(nodes));
  }

  Proxied proxied(Databases databases, UnaryOperator<ClusterConfig> settings) {
    List<Proxy> proxies = nodes.stream().map(databases::proxy).toList();
    ClusterConfig config = settings.apply(ClusterConfig.ofUrls(Proxy.urls(proxies)));
    return new Proxied(databases.closeLater(ShardedClub.open(config)), proxies);
  }

  Proxied proxied(Databases databases) {
    return proxied(databases, config -> config);
  }

  /** The n-th smallest key that lives on a node, both counted from 0. */
  long key(int node, int n) {
    return keysByNode.get(node).get(n);
  }

  Oracle inside(int node) {
    return insides.get(node);
  }

  long rowsIn(String table) {
    return insides.stream()
        .mapToLong(node -> node.list(Long.class, "select count(*) from " + table).getFirst())
        .sum();
  }

  ClubCluster emptied() {
    for (String table : List.of("visit", "member", "plan", EMAIL_ENTRIES, CITY_ENTRIES)) {
      insides.forEach(node -> node.update("delete from " + table));
    }
    return this;
  }

  static final String EMAIL_ENTRIES = "shardsmith_index_member_by_email";
  static final String CITY_ENTRIES = "shardsmith_index_member_by_city";
}
