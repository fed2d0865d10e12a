package io.shardsmith.tests.merging;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.TestDatabase;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The same rows on one node and on four.
 *
 * @param oracle plain JDBC on the one node
 * @param nodes the databases of the four
 */
record Layouts(Market single, Market sharded, Oracle oracle, List<TestDatabase> nodes) {
  /** Shared by all of these tests. H2 cannot have both a linguistic collation and text keys. */
  static final PerEngine<Layouts> SHARED =
      new PerEngine<>(databases ->
          load(
              databases,
              databases.engine() == Engine.H2 ? Collation.BINARY : Collation.LINGUISTIC));

  static Layouts load(Databases databases, Collation collation) {
    TestDatabase whole = databases.create(collation);
    List<TestDatabase> nodes = databases.create(4, collation);
    Market single = create(databases, List.of(whole));
    Market sharded = create(databases, nodes);
    MarketRows.loadInto(single);
    MarketRows.loadInto(sharded);
    return new Layouts(single, sharded, databases.oracle(whole), nodes);
  }

  static void createVendorTypes(List<TestDatabase> nodes) {
    for (TestDatabase node : nodes) {
      if (node.engine() == Engine.POSTGRESQL) {
        node.execute(
            "create type shirt_size as enum ('small', 'medium', 'large')",
            "create collation ignoring_case"
                + " (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
      }
    }
  }

  private static Market create(Databases databases, List<TestDatabase> nodes) {
    createVendorTypes(nodes);
    Market market = open(databases, ClusterConfig.ofUrls(Databases.urls(nodes)).withPoolSize(4));
    market.createSchema();
    return market;
  }

  static Market open(Databases databases, ClusterConfig config) {
    return databases.closeLater(ShardedMarket.open(config));
  }

  /** Another client of the four nodes. */
  Market client(Databases databases, UnaryOperator<ClusterConfig> settings) {
    return open(databases, settings.apply(ClusterConfig.ofUrls(Databases.urls(nodes))));
  }
}
