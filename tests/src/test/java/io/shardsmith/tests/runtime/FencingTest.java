package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.runtime.Club.Visit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Moves a node's rows by hand, under a client that is stopped in the middle of a call. */
class FencingTest extends ClubTest {
  private static final int SOURCE = 1;
  private static final int TARGET = 2;

  private final List<CallReport> calls = new CopyOnWriteArrayList<>();
  private ClubCluster.Proxied client;
  private Visit visit;

  @BeforeEach
  void announceAMove(Databases databases) {
    visit = Visit.of(cluster.key(SOURCE, 0), 1);
    club.visits().add(visit);
    // A client that starts now gets no lease from these two, so there is none to wait out.
    setOnBoth("moving = true");
    client = cluster.proxied(databases, config -> config.withListener(calls::add));
  }

  @AfterEach
  void moveBack() {
    reassign(TARGET, SOURCE);
    setOnBoth("moving = false");
    cluster.catchUp();
  }

  @OnEachEngine
  void aReadThatAMoveOvertakesRunsAgain() {
    assertThat(overtaken("visit", () -> client.club().visits().of(visit.memberId())))
        .containsExactly(visit);
    assertThat(calls.getLast().retries()).isPositive();
  }

  @OnEachEngine
  void aStreamChecksBeforeItsFirstRow() {
    assertThat(overtaken("visit", () -> client.club().visits().streamOf(visit.memberId()).toList()))
        .containsExactly(visit);
  }

  @OnEachEngine
  void aScatterSeesEachRowOnce() {

    assertThat(overtaken("visit", () -> client.club().visits().all())).containsExactly(visit);
    assertThat(calls.getLast().retries()).isPositive();
  }

  @OnEachEngine
  void aWriteThatFoundNoRowRunsAgain() {
    assertThat(overtaken("update", () -> client.club().visits().extend(visit.memberId()))).isOne();
    assertThat(cluster.inside(TARGET).list(Integer.class, "select minutes from visit"))
        .containsExactly(31);
  }

  @OnEachEngine
  void aTransactionThatAMoveOvertakesRollsBack() {
    var runs = new AtomicInteger();

    assertThatThrownBy(() ->
            client
                .club()
                .useTransaction(() -> {
                  runs.incrementAndGet();
                  client.club().visits().add(Visit.of(visit.memberId(), 2));
                  move();
                }))
        .isExactlyInstanceOf(RetryableException.class);

    assertThat(runs).hasValue(1);
    assertThat(cluster.rowsIn("visit")).isOne();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void anUncheckedWriteThatCountsNoRowsRunsOnce() {
    Oracle source = cluster.inside(SOURCE);
    source.update(
        "create procedure extend_visits(bigint) language sql as 'update visit set minutes = minutes + 1 where member_id = $1'");
    Trap stopped = client.proxy(SOURCE).holdBefore(sql -> sql.contains("extend_visits"));
    CompletableFuture<Void> write =
        inBackground(() -> client.club().visits().extendByProcedure(visit.memberId()));
    stopped.awaitSprung();
    source.update("update shardsmith_node set epoch = epoch + 1");
    stopped.release();
    write.join();

    assertThat(source.list(Integer.class, "select minutes from visit")).containsExactly(31);
  }

  private <T> T overtaken(String statement, Supplier<T> call) {
    Trap stopped = client.proxy(SOURCE).holdBefore(sql -> sql.contains(statement));
    CompletableFuture<T> result = CompletableFuture.supplyAsync(call, Thread::startVirtualThread);
    stopped.awaitSprung();
    move();
    stopped.release();
    return result.join();
  }

  private void move() {
    long token =
        cluster.inside(SOURCE).list(Long.class, "select shardsmith_token from visit").getFirst();
    cluster
        .inside(TARGET)
        .update("insert into visit values (?, 1, 30, 0, ?)", visit.memberId(), token);
    reassign(SOURCE, TARGET);
    cluster
        .inside(SOURCE)
        .update("delete from visit where member_id = ? and id = 1", visit.memberId());
  }

  /** Of three even ranges, the middle one is the only one that holds token 0. */
  private void reassign(int from, int to) {
    for (int node : List.of(from, to)) {
      cluster
          .inside(node)
          .update(
              "update shardsmith_range set node_number = ?"
                  + " where group_name = 'member' and 0 between first_token and last_token",
              to + 1);
      cluster
          .inside(node)
          .update("update shardsmith_node set lost_at = epoch + 1, epoch = epoch + 1");
    }
  }

  private void setOnBoth(String state) {
    for (int node : List.of(SOURCE, TARGET)) {
      cluster.inside(node).update("update shardsmith_node set epoch = epoch + 1, " + state);
    }
  }
}
