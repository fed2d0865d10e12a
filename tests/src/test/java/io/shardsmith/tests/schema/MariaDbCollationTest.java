package io.shardsmith.tests.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.*;
import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.schema.Constraints.*;

/** Plain text follows its database's collation, and holds any character whatever that is. */
class MariaDbCollationTest {
  @OnEachEngine(Engine.MARIADB)
  void aDatabaseThatTellsCaseAndSpacesApartStillDoes(Databases databases) {
    Catalog.Rows rows = on(databases, databases.create(1, Collation.BINARY).getFirst());

    rows.add(new Order(1, 1, State.PAID, "Kim"));
    rows.add(new Order(1, 2, State.PAID, "kim"));
    rows.add(new Order(1, 3, State.PAID, "kim "));

    assertThat(rows.orders(1)).hasSize(3);
  }

  @OnEachEngine(Engine.MARIADB)
  void aLatin1DatabaseStillHoldsAnyText(Databases databases) {
    TestDatabase node = databases.create();
    node.execute("alter database character set latin1");
    Catalog.Rows rows = on(databases, node);
    var order = new Order(1, 1, State.PAID, "김 😀");

    rows.add(order);

    assertThat(rows.orders(1)).containsExactly(order);
  }

  private static Catalog.Rows on(Databases databases, TestDatabase node) {
    Catalog catalog = databases.closeLater(ShardedCatalog.open(ClusterConfig.ofUrls(node.url())));
    catalog.createSchema();
    catalog.rows().add(new User(1, "staff", 0, null, (short) 0));
    return catalog.rows();
  }
}
