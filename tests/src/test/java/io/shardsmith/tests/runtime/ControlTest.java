package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.Partial;
import io.shardsmith.runtime.PartialWriteException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.runtime.Club.Member;
import io.shardsmith.tests.runtime.Club.Plan;
import io.shardsmith.tests.runtime.Club.Visit;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Deadlines, lost nodes and small pools. */
class ControlTest extends ClubTest {
  private static final Duration SHORT = Duration.ofMillis(200);

  @OnEachEngine
  void aDeadlineCancelsTheStatementOnItsNode(Databases databases) {
    Club other = databases.closeLater(ShardedClub.open(cluster.config()));
    long key = cluster.key(1, 0);
    club.visits().add(Visit.of(key, 1));

    club.useTransaction(() -> {
      club.visits().lock(key);
      assertThatThrownBy(() -> other.withDeadline(SHORT, () -> other.visits().extend(key)))
          .isInstanceOf(DeadlineExceededException.class)
          .hasMessageContainingAll("Visits.extend", "node-2");
    });

    // Had the update only been abandoned, it would have gone ahead of this one.
    other.visits().extend(key);
    assertThat(club.visits().of(key)).extracting(Visit::minutes).containsExactly(31);
  }

  /** The trigger takes a cancel as the wait for a synchronous replica does: by succeeding. */
  @OnEachEngine(Engine.POSTGRESQL)
  void aWriteThatOutlivesItsCancelIsNotAcknowledged() {
    Oracle node = cluster.inside(1);
    node.update(
        """
        create function wait_for_replica() returns trigger language plpgsql as $$
        begin perform pg_sleep(60); return null; exception when query_canceled then return null; end $$\
        """);
    node.update(
        "create trigger waits after insert on visit for each row execute function wait_for_replica()");
    try {
      Visit visit = Visit.of(cluster.key(1, 0), 1);
      assertThatThrownBy(() ->
              club.withDeadline(
                  Duration.ofSeconds(1),
                  () -> {
                    club.visits().add(visit);
                    return visit;
                  }))
          .isInstanceOf(OutcomeUnknownException.class);
    } finally {
      node.update("drop function wait_for_replica cascade");
    }
  }

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void aDeadlineEndsACallToANodeThatHangs(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    Trap hang = client.proxy(2).holdBefore(sql -> sql.contains("visit"));

    assertThatThrownBy(() -> client.club().withDeadline(SHORT, () -> client.club().visits().all()))
        .isInstanceOf(DeadlineExceededException.class)
        .hasMessageContaining("node-3");
    hang.release();
    assertThat(client.club().visits().all()).isEmpty();
  }

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void oneNodesFailureDoesNotWaitForTheOthers(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    Trap hang = client.proxy(0).holdBefore(sql -> sql.contains("visit"));
    client.proxy(1).cutAfter(sql -> sql.contains("visit"));

    assertThatThrownBy(() -> client.club().visits().all())
        .isInstanceOf(NodeUnavailableException.class)
        .hasMessageContainingAll("Visits.all", "node-2");
    hang.release();
  }

  @OnEachEngine
  void onlyAPartialResultDoesWithoutANode(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    club.plans().add(Plan.of(1, "basic"));
    Visit kept = Visit.of(cluster.key(0, 0), 1);
    club.visits().addAll(List.of(kept, Visit.of(cluster.key(1, 0), 1)));
    assertThat(client.club().visits().reachable().isComplete()).isTrue();
    client.proxy(1).takeDown();

    assertThat(client.club().visits().reachable())
        .isEqualTo(new Partial<>(List.of(kept), List.of("node-2")));
    assertThatThrownBy(() -> client.club().visits().all())
        .isInstanceOf(NodeUnavailableException.class)
        .hasMessageContaining("node-2");
    assertThat(client.club().visits().of(kept.memberId())).containsExactly(kept);
    for (int i = 0; i < 10; i++) {
      assertThat(client.club().plans().get(1)).isPresent();
    }
  }

  @OnEachEngine
  void poolsOfOneFinishScattersAndIndexedWrites(Databases databases) {
    Club small = databases.closeLater(ShardedClub.open(cluster.config().withPoolSize(1)));
    var work = new ArrayList<CompletableFuture<Void>>();
    for (long key = 0; key < 15; key++) {
      long id = key;
      work.add(inBackground(() -> small.members().add(Member.of(id, "m" + id))));
      work.add(
          inBackground(() ->
              small
                  .members()
                  .addAll(List.of(Member.of(id + 100, "a" + id), Member.of(id + 200, "b" + id)))));
      work.add(inBackground(() -> small.members().all()));
      work.add(inBackground(() -> small.visits().streamAll().close()));
      work.add(
          inBackground(() ->
              small.useTransaction(() -> {
                small.members().add(Member.of(id + 300, "t" + id));
                assertThat(small.members().byEmail("t" + id)).isPresent();
              })));
    }

    work.forEach(CompletableFuture::join);
    assertThat(small.members().all()).hasSize(60);
  }

  @OnEachEngine
  void scattersLeaveConnectionsForKeyedCalls(Databases databases) {
    Club small =
        databases.closeLater(
            ShardedClub.open(
                cluster.config().withPoolSize(2).withConnectionTimeout(Duration.ofSeconds(20))));
    club.visits().add(Visit.of(1, 1));

    try (Stream<Visit> holdsItsShare = small.visits().streamAll()) {
      assertThatThrownBy(() -> small.withDeadline(SHORT, () -> small.visits().streamAll()))
          .isInstanceOf(DeadlineExceededException.class);
      assertThat(small.visits().of(1)).hasSize(1);
      assertThat(holdsItsShare).hasSize(1);
    }
    assertThat(small.visits().all()).hasSize(1);
  }

  @OnEachEngine
  void runsAJobOnEachNode() {
    club.visits().addAll(List.of(Visit.of(cluster.key(1, 0), 1), Visit.of(cluster.key(1, 1), 1)));

    Map<String, Long> rows =
        club.onEachNode((_, connection) -> {
          try (ResultSet count =
              connection.createStatement().executeQuery("select count(*) from visit")) {
            count.next();
            return count.getLong(1);
          }
        });

    assertThat(rows).isEqualTo(Map.of("node-1", 0L, "node-2", 2L, "node-3", 0L));
  }

  @OnEachEngine(Engine.H2)
  void aJobThatFailsOnOneNodeIsNotRetryable() {
    Database.NodeJob<String> job =
        (node, _) -> {
          if (node.equals("node-2")) {
            throw new SQLException("lost", "08006");
          }
          return node;
        };

    assertThatThrownBy(() -> club.onEachNode(job))
        .isInstanceOf(PartialWriteException.class)
        .hasMessageContaining("stored on [node-1, node-3], in doubt on [node-2]");
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void aSilentCatalogDoesNotStallTheOtherNodes(Databases databases) throws InterruptedException {
    ClubCluster.Proxied client = cluster.proxied(databases);
    long key = cluster.key(1, 0);
    club.plans().add(Plan.of(1, "basic"));
    club.visits().add(Visit.of(key, 1));
    client.proxy(0).hold();
    Thread.sleep(Node.LEASE);

    assertThat(client.club().visits().planNames(key)).containsExactly("basic");
    client.proxy(0).resume();
  }
}
