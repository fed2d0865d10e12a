package io.shardsmith.tests.hotkeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.annotations.Cached;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Saltable;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** The examples of the guide to hot keys do what it says. */
class GuideTest {
  private final List<CallReport> calls = new CopyOnWriteArrayList<>();

  @ShardedDatabase(entities = {Reaction.class, Visit.class})
  interface Guide extends Database {
    Examples examples();
  }

  @Table
  @Saltable
  record Reaction(@ShardKey long postId, @Id long userId, String emoji) {}

  @Table
  record Visit(@ShardKey long userId, @ShardKey LocalDate onDay, @Id long id, String path) {}

  record Tally(String emoji, long total) {}

  @Repository
  interface Examples {
    @Upsert
    void put(Reaction reaction);

    @Cached(ttl = 1, unit = TimeUnit.HOURS)
    @Query(
        "select emoji, count(*) as total from reaction where post_id = :postId group by emoji order by emoji")
    List<Tally> recentTally(long postId);

    @Insert
    void add(Visit visit);

    @Query("select * from visit where user_id = :userId and on_day in (:days) order by on_day, id")
    List<Visit> during(long userId, List<LocalDate> days);
  }

  @OnEachEngine(Engine.H2)
  void aCompoundKeySpreadsOneUsersDays(Databases databases) {
    Examples examples = open(databases);
    List<LocalDate> days = LocalDate.of(2030, 1, 1).datesUntil(LocalDate.of(2030, 2, 1)).toList();
    List<Visit> visits = days.stream().map(day -> new Visit(7, day, 1, "/")).toList();
    visits.forEach(examples::add);

    assertThat(examples.during(7, days)).isEqualTo(visits);
    assertThat(examples.during(7, days.subList(0, 1))).hasSize(1);
    assertThat(callsOf("during")).map(call -> call.nodes().size()).containsExactly(4, 1);
  }

  @OnEachEngine(Engine.H2)
  void aCachedReadReachesItsNodeOnce(Databases databases) {
    Examples examples = open(databases);
    examples.put(new Reaction(42, 1, "+1"));
    examples.put(new Reaction(42, 2, "+1"));

    for (int i = 0; i < 100; i++) {
      assertThat(examples.recentTally(42)).containsExactly(new Tally("+1", 2));
    }
    assertThat(callsOf("recentTally")).hasSize(1);
  }

  private Examples open(Databases databases) {
    var config = ClusterConfig.ofUrls(databases.createUrls(4)).withListener(calls::add);
    Guide guide = databases.closeLater(ShardedGuide.open(config));
    guide.createSchema();
    return guide.examples();
  }

  private List<CallReport> callsOf(String method) {
    return calls.stream().filter(call -> call.method().endsWith("." + method)).toList();
  }
}
