package io.shardsmith.tests.merging;

import static io.shardsmith.tests.merging.Market_Tables.PRODUCT;
import static io.shardsmith.tests.merging.Market_Tables.SALE;
import static io.shardsmith.tests.merging.QueryComparison.assertSameAnswers;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** Merged queries give what one database gives, value for value and digit for digit. */
class SameAnswersTest {
  @OnEachEngine
  void orderAndLimit(Engine engine) {
    compare(Layouts.SHARED.on(engine), engine, Orderings.class, Market::orderings);
  }

  @OnEachEngine
  void aggregates(Engine engine) {
    compare(Layouts.SHARED.on(engine), engine, Groupings.class, Market::groupings);
  }

  @OnEachEngine
  void setOperationsDerivedTablesAndWindows(Engine engine) {
    compare(Layouts.SHARED.on(engine), engine, Stagings.class, Market::stagings);
  }

  @OnEachEngine
  void crossShardJoins(Engine engine) {
    Layouts layouts = Layouts.SHARED.on(engine);
    compare(layouts, engine, Joins.class, Market::joins);
    assertSameAnswers(Joins.class, layouts.single().joins(), layouts.oracle(), engine);
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void underTheCCollation(Databases databases, Engine engine) {
    Layouts layouts = Layouts.load(databases, Collation.BINARY);
    compare(layouts, engine, Orderings.class, Market::orderings);
    compare(layouts, engine, Groupings.class, Market::groupings);
    compare(layouts, engine, Stagings.class, Market::stagings);
  }

  /** The drivers then read and bind values in other ways. */
  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void withStatementsPreparedOnTheServer(Databases databases, Engine engine) {
    Layouts layouts = Layouts.SHARED.on(engine);
    String option = engine == Engine.MARIADB ? "&useServerPrepStmts=true" : "&prepareThreshold=-1";
    String[] urls =
        layouts.nodes().stream().map(node -> node.url() + option).toArray(String[]::new);
    var prepared =
        new Layouts(
            layouts.single(),
            Layouts.open(databases, ClusterConfig.ofUrls(urls)),
            layouts.oracle(),
            layouts.nodes());
    compare(prepared, engine, Orderings.class, Market::orderings);
    compare(prepared, engine, Groupings.class, Market::groupings);
    compare(prepared, engine, Stagings.class, Market::stagings);
  }

  @OnEachEngine
  void theCallersFilterAndOrder(Engine engine) {
    Layouts layouts = Layouts.SHARED.on(engine);
    Listings listings = layouts.sharded().listings();
    String search =
        """
        select s.id from sale s join product p on p.id = s.product_id where total > 20
        order by upper(title) desc, fee is null, fee, s.id limit 40 offset ?\
        """;
    Condition filter = SALE.TOTAL.gt(new BigDecimal(20));
    for (int skip : List.of(0, 1200)) {
      assertThat(
              listings.search(
                  skip, filter, DSL.upper(PRODUCT.TITLE).desc(), SALE.FEE.asc().nullsLast()))
          .isEqualTo(layouts.oracle().list(Long.class, search, skip));
    }
    assertThat(listings.countsWhere(filter))
        .isEqualTo(
            layouts
                .oracle()
                .list(
                    Market.Figure.class,
                    "select status as k, count(*) as v from sale where gift and total > 20 group by status order by status"));
  }

  private static <R> void compare(
      Layouts layouts, Engine engine, Class<R> type, Function<Market, R> repository) {
    assertSameAnswers(type, repository.apply(layouts.sharded()), layouts.oracle(), engine);
  }
}
