package io.shardsmith.tests.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * Three nodes, a client that reaches them directly, and a proxy for each for clients that suffer.
 */
final class ClubCluster {
  static final int NODES = 3;
  static final String EMAIL_ENTRIES = "shardsmith_index_member_by_email";
  static final String CITY_ENTRIES = "shardsmith_index_member_by_city";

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

  /** Has the shared client read the map. Moves made by hand leave no guard to stop its writes. */
  void catchUp() {
    club.visits().all();
  }

  ClubCluster emptied() {
    for (String table : List.of("visit", "member", "plan", EMAIL_ENTRIES, CITY_ENTRIES)) {
      insides.forEach(node -> node.update("delete from " + table));
    }
    return this;
  }

  /** The names of this cluster's prepared transactions on a node. */
  List<String> preparedOn(int node) {
    Oracle inside = insides.get(node);
    List<String> onServer =
        switch (nodes.get(node).engine()) {
          case POSTGRESQL -> inside.list(String.class, "select gid from pg_prepared_xacts");
          case MARIADB ->
              inside.rows("xa recover").stream().map(row -> text(row.getLast())).toList();
          case H2 ->
              inside.list(String.class, "select transaction_name from information_schema.in_doubt");
        };
    UUID instance = inside.list(UUID.class, "select instance_id from shardsmith_node").getFirst();
    String tag = HexFormat.of().toHexDigits(instance.getMostSignificantBits());
    return onServer.stream().filter(name -> name.endsWith(tag)).toList();
  }

  private static String text(Object value) {
    return value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
  }
}
