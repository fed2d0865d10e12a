package io.shardsmith.tests.tenant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.shardsmith.admin.Erasure;
import io.shardsmith.admin.Export;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.tenant.Club.Greeting;
import io.shardsmith.tests.tenant.Club.Member;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

@Execution(CONCURRENT)
class EraseTest {
  private static final TenantKey KIM = TenantKey.of("post", "kim");
  private static final List<String> TABLES =
      List.of(
          "member",
          "post",
          "sample",
          "shardsmith_index_by_email",
          "shardsmith_index_by_topic",
          "shardsmith_index_by_city",
          "shardsmith_indexed",
          "shardsmith_sweep",
          "shardsmith_outbox");

  @OnEachEngine
  void leavesNoTraceOfOneKeyAndAllOfTheOthers(Databases databases) {
    Site site = Site.open(databases);
    site.addMember("kim", 950);
    List.of("Kim", "KIM ", "lee").forEach(name -> site.addMember(name, 2));
    site.club().rows().add(new Club.Room("kim"));
    String refused =
        hook(() -> {
          throw new IllegalStateException("not now");
        });
    site.club().greetings().send(new Greeting("kim", "lee", refused));
    site.club().greetings().send(new Greeting("lee", "kim", refused));
    site.club().greetings().send(new Greeting("lee", "Kim", refused));
    site.awaitIndexes();
    site.club().close();
    // An entry that a crash left behind, for a term that no row has.
    site.onEach("update member set email = 'changed' where name = 'kim'");
    List<String> others = everything(site).filter(row -> !row.contains("kim")).toList();
    var expected =
        new Erasure(
            Map.of("member", 1L, "post", 950L, "sample", 0L),
            Map.of("by_email", 1L, "by_topic", 950L, "by_city", 950L),
            2);

    assertThat(site.admin().planErasure(KIM)).isEqualTo(expected);
    assertThat(site.admin().erase(KIM)).isEqualTo(expected);

    assertThat(everything(site)).containsExactlyInAnyOrderElementsOf(others);
    assertThat(site.dump("room")).hasSize(1);
    assertThat(site.admin().erase(KIM).rows()).containsEntry("post", 0L);
  }

  @OnEachEngine
  void waitsForAMessageThatIsBeingApplied(Databases databases) {
    Site site = Site.open(databases);
    var started = new CompletableFuture<Boolean>();
    var released = new CompletableFuture<Boolean>();
    site.club().greetings().send(new Greeting("lee", "kim", pause(started, released)));
    started.join();

    var erased =
        CompletableFuture.supplyAsync(() -> site.admin().erase(KIM), Thread::startVirtualThread);
    Waits.until(
        "the letter is deleted",
        Duration.ofMinutes(1),
        () -> site.dump("shardsmith_outbox").isEmpty());
    released.completeOnTimeout(true, 1, TimeUnit.SECONDS);

    assertThat(erased.join().rows()).containsEntry("sample", 1L);
    assertThat(site.dump("sample")).isEmpty();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void removesNothingWhileASagaOrAnOutsideRowNeedsTheKey(Databases databases) {
    Site site = Site.open(databases);
    site.addMember("kim", 2);
    var started = new CompletableFuture<Boolean>();
    var released = new CompletableFuture<Boolean>();
    site.club().swaps().start("s", new Club.Swap("kim", pause(started, released)));
    started.join();

    assertThatThrownBy(() -> site.admin().erase(KIM))
        .isInstanceOf(ClusterException.class)
        .hasMessageContaining("a saga is at work");
    released.complete(true);
    assertThat(site.club().swaps().await("s", Duration.ofMinutes(1)))
        .isInstanceOf(SagaStatus.Completed.class);

    site.onEach("create table invoice (payer varchar(255) constraint paid_by references member)");
    site.onEach("insert into invoice select name from member");
    assertThatThrownBy(() -> site.admin().erase(KIM))
        .isInstanceOf(DatabaseException.class)
        .hasMessageContaining("paid_by");
    assertThat(site.dump("post")).hasSize(2);
    assertThat(site.club().rows().byEmail("kim@example.com"))
        .containsExactly(new Member("kim", "kim@example.com", 1L));
  }

  /** For the long form, give {@code -Dtenant.rows} and a small heap. */
  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void exportsAndErasesAKeyOnSeveralNodes(Databases databases, @TempDir Path folder) {
    long rows = Long.getLong("tenant.rows", 1000);
    Site site = Site.open(databases);
    TenantKey poll = TenantKey.of("vote", 7);
    site.admin().salt(poll);
    site.club().rows().addVotes(List.of(new Club.Vote(8, 1, 1)));
    LongStream.range(0, rows)
        .mapToObj(voter -> new Club.Vote(7, voter, voter))
        .gather(Gatherers.windowFixed(5000))
        .forEach(site.club().rows()::addVotes);
    assertThat(site.insides())
        .allMatch(it -> !it.rows("select 1 from vote where poll = 7 limit 1").isEmpty());

    assertThat(site.admin().export(poll, Export.Format.JSONL, folder.resolve("poll")).rows())
        .isEqualTo(Map.of("vote", rows));
    assertThat(site.admin().erase(poll))
        .isEqualTo(new Erasure(Map.of("vote", rows), Map.of("by_choice", rows), 0));
    assertThat(site.dump("vote")).hasSize(1);
    assertThat(site.dump("shardsmith_index_by_choice")).hasSize(1);
  }

  private static Stream<String> everything(Site site) {
    return TABLES.stream().flatMap(table -> site.dump(table).stream());
  }

  private static String pause(CompletableFuture<Boolean> started, CompletableFuture<Boolean> end) {
    return hook(() -> {
      started.complete(true);
      end.join();
    });
  }

  private static String hook(Runnable action) {
    String name = UUID.randomUUID().toString();
    Club.HOOKS.put(name, action);
    return name;
  }
}
