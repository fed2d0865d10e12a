package io.shardsmith.tests.citus;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.RangePlaced;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.messaging.Messages;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = Coordinator.PROPERTY, matches = ".+")
class CitusRefusalsTest {
  @AutoClose private final Coordinator coordinator = new Coordinator();

  @Table
  record Sale(@ShardKey long shop, @Id long id, int amount) {}

  @ShardedDatabase(entities = Sale.class)
  interface Reports extends Database {
    Totals totals();
  }

  @Repository
  interface Totals {
    @Query("select sum(amount) from sale where shop = :shop group by rollup (id)")
    List<Long> ofOneShop(long shop);

    @ScatterGather
    @Query("select sum(amount) from sale group by rollup (id)")
    List<Long> rolledUp();

    @ScatterGather
    @Query("select sum(distinct shop) + count(distinct amount) from sale")
    BigDecimal distinct();

    @ScatterGather
    @Query(
        """
        select count(*) from sale a left join sale b on b.shop = a.shop and b.id = 1
        group by b.shop\
        """)
    List<Long> byOptionalKey();

    @ScatterGather
    @Query(
        """
        select count(b.shop) from sale a left join sale b on b.shop = a.shop and b.id = 1
        group by a.shop\
        """)
    List<Long> byOwnKey();
  }

  @Table
  @RangePlaced
  record Reading(@Id @ShardKey long meter, @GlobalIndex(eventual = true) String place) {}

  @ShardedDatabase(entities = Reading.class)
  interface Meters extends Database {}

  @Message(from = Sale.class, fromKey = "shop", to = Sale.class, toKey = "other")
  record Note(long shop, long other) {
    public void receive(Notes notes) {}
  }

  @ShardedDatabase(entities = Sale.class)
  interface Notes extends Database {
    Messages<Note> notes();
  }

  @Test
  void methodsThatCitusCannotRunAreNamed() {
    try (Reports reports = ShardedReports.open(coordinator.config())) {
      assertThatThrownBy(reports::createSchema).isInstanceOf(ClusterException.class);
    }

    assertThatThrownBy(() -> ShardedReports.open(coordinator.config()))
        .hasMessageContaining("Totals.rolledUp: could not run distributed query with GROUPING SETS")
        .hasMessageContaining("Totals.distinct: Citus can give a wrong answer")
        .hasMessageContaining("Totals.byOptionalKey: Citus can give a wrong answer")
        .hasMessageNotContainingAny("ofOneShop", "byOwnKey");
  }

  @Test
  void featuresThatTheModeLacksAreNamed() {
    assertThatThrownBy(() -> ShardedMeters.open(coordinator.config()))
        .hasMessageContainingAll(
            "the eventual index reading_by_place", "range placement of reading");
    assertThatThrownBy(() -> ShardedNotes.open(coordinator.config()))
        .hasMessageContaining("messages and sagas");
  }
}
