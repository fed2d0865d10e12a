package io.shardsmith.tests.admin;

import io.shardsmith.admin.Admin;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.KeyCodec;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.admin.Shop.Customer;
import io.shardsmith.tests.admin.Shop.Product;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A cluster of three nodes, with ways to look into each and to damage it. */
final class Site {
  static final Path MODEL = modelFile();

  private final Databases databases;
  private final List<TestDatabase> nodes;
  private final List<Oracle> oracles;

  private Site(Databases databases) {
    this.databases = databases;
    this.nodes = databases.create(3);
    this.oracles = nodes.stream().map(databases::oracle).toList();
  }

  /** A cluster that was created with its indexes. */
  static Site current(Databases databases) {
    var site = new Site(databases);
    try (Shop shop = ShardedShop.open(site.config())) {
      shop.createSchema();
    }
    return site;
  }

  /** A cluster that the older version created and filled. */
  static Site older(Databases databases, int customers) {
    var site = new Site(databases);
    try (OldShop old = ShardedOldShop.open(site.config())) {
      old.createSchema();
      for (long first = 1; first <= customers; first += 10_000) {
        old.rows()
            .addCustomers(
                LongStream.range(first, Math.min(first + 10_000, customers + 1L))
                    .mapToObj(id -> new OldShop.Customer(id, email(id), "c" + id))
                    .toList());
      }
    }
    return site;
  }

  private static Path modelFile() {
    try {
      return Path.of(
          Site.class
              .getResource("/META-INF/shardsmith/" + Shop.class.getName() + "/model.json")
              .toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  static String email(long id) {
    return "c" + id + "@example.com";
  }

  static List<Customer> customers(int count) {
    return LongStream.rangeClosed(1, count)
        .mapToObj(id -> new Customer(id, email(id), "c" + id))
        .toList();
  }

  static Product product(String sku, int price) {
    return new Product(
        sku,
        BigDecimal.valueOf(price, 2),
        0.1 + 0.2,
        true,
        new UUID(-1, price),
        Instant.parse("2026-03-29T01:30:00.123456Z"),
        LocalDateTime.parse("2026-03-29T02:30:00.000001"),
        "{\"a\": \"\\\\ ' é😀\"}",
        price % 2 == 0 ? null : new byte[] {0, -1, '\'', '\\'});
  }

  ClusterConfig config() {
    return ClusterConfig.ofUrls(Databases.urls(nodes));
  }

  Shop shop() {
    return databases.closeLater(ShardedShop.open(config()));
  }

  Admin admin() {
    return databases.closeLater(Admin.open(config()));
  }

  /** Runs the command with one node's URL. H2's nodes are in this process, behind a proxy each. */
  Command command(String input, String... arguments) {
    List<String> urls =
        databases.engine() == Engine.H2
            ? through(proxies()).urls()
            : List.of(nodes.getLast().url());
    Stream<String> flags = urls.stream().map(url -> "--url=" + url);
    return Command.run(
        Map.of(), input, Stream.concat(Stream.of(arguments), flags).toArray(String[]::new));
  }

  List<Proxy> proxies() {
    return nodes.stream().map(databases::proxy).toList();
  }

  static ClusterConfig through(List<Proxy> proxies) {
    return ClusterConfig.ofUrls(Proxy.urls(proxies));
  }

  /** Nodes count from 0, and the first is the catalog. */
  Oracle node(int position) {
    return oracles.get(position);
  }

  int nodeOf(long customer) {
    return nodeWith("select id from customer where id = " + customer);
  }

  int nodeWith(String query) {
    return IntStream.range(0, 3)
        .filter(i -> !node(i).rows(query).isEmpty())
        .findFirst()
        .orElseThrow();
  }

  long tokenOf(long customer) {
    return node(nodeOf(customer))
        .list(Long.class, "select shardsmith_token from customer where id = ?", customer)
        .getFirst();
  }

  /** The node that has the entry of a customer's email. */
  int entryNodeOf(long customer) {
    return nodeWith(
        "select 1 from shardsmith_index_by_email where row_token = " + tokenOf(customer));
  }

  /** How many customers have the entry of their email, by plain SQL and the stored format. */
  long rowsWithEntries() {
    var entries = new HashSet<String>();
    for (Oracle node : oracles) {
      for (List<Object> entry :
          node.rows("select term, row_token from shardsmith_index_by_email")) {
        entries.add(
            KeyCodec.decode(List.of(SqlType.TEXT), (byte[]) entry.get(0)).getFirst()
                + " "
                + entry.get(1));
      }
    }
    return oracles.stream()
        .flatMap(node -> node.rows("select email, shardsmith_token from customer").stream())
        .filter(row -> entries.contains(row.get(0) + " " + row.get(1)))
        .count();
  }

  void onEach(String... statements) {
    nodes.forEach(node -> node.execute(statements));
  }

  long count(String from) {
    return oracles.stream()
        .mapToLong(node -> node.list(Long.class, "select count(*) from " + from).getFirst())
        .sum();
  }
}
