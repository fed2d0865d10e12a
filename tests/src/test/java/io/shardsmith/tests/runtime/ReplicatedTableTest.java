package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.runtime.Club.Plan;
import io.shardsmith.tests.runtime.Club.Visit;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

class ReplicatedTableTest extends ClubTest {
  @OnEachEngine
  void everyWriteReachesEveryCopy() {
    club.plans().addAll(List.of(Plan.of(1, "basic"), Plan.of(2, "x".repeat(3_000_000))));
    club.useTransaction(() -> {
      club.plans().save(Plan.of(1, "plain"));
      club.plans().add(Plan.of(3, "gold"));
    });
    assertThat(club.plans().raise(List.of(1L, 3L), BigDecimal.ONE)).isEqualTo(2);

    assertCopiesAre(
        new Plan(1, "plain", new BigDecimal("10.50")),
        Plan.of(2, "x".repeat(3_000_000)),
        new Plan(3, "gold", new BigDecimal("10.50")));
    assertThat(cluster.rowsIn("shardsmith_replica_log")).isZero();
  }

  @OnEachEngine
  void aRefusedWriteReachesNoCopy() {
    club.plans().add(Plan.of(2, "gold"));

    assertThatThrownBy(() -> club.plans().addAll(List.of(Plan.of(1, "basic"), Plan.of(2, "again"))))
        .isInstanceOf(DuplicateKeyException.class);
    club.plans().add(Plan.of(3, "next"));

    assertCopiesAre(Plan.of(2, "gold"), Plan.of(3, "next"));
  }

  @OnEachEngine
  void concurrentWritesApplyOnceAndInOneOrder() {
    club.plans().addAll(List.of(Plan.of(1, "counted"), Plan.of(2, "renamed")));

    IntStream.range(0, 12)
        .mapToObj(writer ->
            inBackground(() -> {
              club.plans().raise(List.of(1L), BigDecimal.ONE);
              club.plans().save(Plan.of(2, "by " + writer));
            }))
        .toList()
        .forEach(CompletableFuture::join);

    assertCopiesAre(
        new Plan(1, "counted", new BigDecimal("21.50")), club.plans().get(2).orElseThrow());
  }

  @OnEachEngine
  void aNodeThatMissedAWriteCatchesUpBeforeItAnswers(Databases databases) {
    ClubCluster.Proxied writer = cluster.proxied(databases);
    ClubCluster.Proxied reader = cluster.proxied(databases);
    long key = cluster.key(2, 0);
    club.visits().add(Visit.of(key, 1));
    writer.proxy(2).takeDown();

    writer.club().plans().add(Plan.of(1, "basic"));

    assertThat(reader.club().visits().planNames(key)).containsExactly("basic");
  }

  @OnEachEngine
  void copiesConvergeAfterTheWriterDiesHalfway(Databases databases) {
    ClubCluster.Proxied writer = cluster.proxied(databases);
    writer.proxy(0).cutAfter(Proxy.COMMIT);

    assertThatThrownBy(() -> writer.club().plans().add(Plan.of(1, "basic")))
        .isInstanceOf(OutcomeUnknownException.class);
    writer.club().close();

    Waits.until(() -> cluster.rowsIn("plan") == ClubCluster.NODES);
    assertCopiesAre(Plan.of(1, "basic"));
  }

  @OnEachEngine(Engine.H2)
  void aHookRunsOnceEveryCopyHasTheWrites() {
    var seen = new AtomicLong();

    club.useTransaction(() -> {
      club.afterCommit(() -> seen.set(cluster.rowsIn("plan")));
      club.plans().add(Plan.of(1, "basic"));
      club.plans().add(Plan.of(2, "gold"));
    });

    assertThat(seen).hasValue(2L * ClubCluster.NODES);
  }

  private void assertCopiesAre(Plan... plans) {
    for (int node = 0; node < ClubCluster.NODES; node++) {
      assertThat(cluster.inside(node).list(Plan.class, "select * from plan order by id"))
          .containsExactly(plans);
    }
  }
}
