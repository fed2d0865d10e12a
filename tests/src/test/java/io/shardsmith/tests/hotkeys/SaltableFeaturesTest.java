package io.shardsmith.tests.hotkeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.annotations.ChangeKey;
import io.shardsmith.annotations.Eventual;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GeneratedId;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Saltable;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Unchecked;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Waits;
import java.util.List;
import java.util.stream.IntStream;

/** Whatever computes a row's token by itself must include the sub-key. */
class SaltableFeaturesTest {
  @ShardedDatabase(entities = Reading.class)
  interface Plant extends Database {
    Readings readings();
  }

  @Table
  @Saltable
  record Reading(
      @ShardKey String site,
      @ShardKey int sensor,
      @Id @GeneratedId long id,
      @GlobalIndex(eventual = true) String unit) {}

  @Repository
  interface Readings {
    @Insert
    List<Reading> add(List<Reading> readings);

    @Find
    List<Reading> of(String site, int sensor);

    @Eventual
    @Find
    List<Reading> in(String unit);

    @ChangeKey
    Reading move(Reading reading, String site, int sensor, long id);

    @Unchecked(
        entity = Reading.class,
        key = {"site", "sensor", "id"})
    @Query("select unit from reading where site = :site and sensor = :sensor and id = :id")
    String unitOf(String site, int sensor, long id);
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void idsIndexesKeyChangesAndErasureAgreeOnTokens(Databases databases) {
    var config = ClusterConfig.ofUrls(databases.createUrls(2)).withPoolSize(2);
    Plant plant = databases.closeLater(ShardedPlant.open(config));
    plant.createSchema();
    Readings readings = plant.readings();
    Admin admin = databases.closeLater(Admin.open(config));

    List<Reading> added =
        readings.add(
            IntStream.range(0, 10).mapToObj(_ -> new Reading("Köln", 1, 0, "bar")).toList());
    Reading moved = readings.move(added.getFirst(), "Köln", 2, added.getFirst().id());

    assertThat(readings.of("Köln", 1)).containsExactlyInAnyOrderElementsOf(added.subList(1, 10));
    assertThat(readings.unitOf("Köln", 2, moved.id())).isEqualTo("bar");
    Waits.until(() -> readings.in("bar").size() == 10 && readings.in("bar").contains(moved));
    assertThat(admin.verify().findings()).isEmpty();

    assertThat(admin.erase(TenantKey.of("reading", "Köln", 1)).rows()).containsEntry("reading", 9L);
    assertThat(readings.in("bar")).containsExactly(moved);
  }
}
