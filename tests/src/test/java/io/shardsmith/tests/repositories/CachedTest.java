package io.shardsmith.tests.repositories;

import static io.shardsmith.tests.repositories.Fixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.Transactions;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.repositories.Store.*;
import java.io.IOException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Fixture.Shared.class)
class CachedTest {

  @OnEachEngine
  void aResultIsKeptForItsArguments(Engine engine) {
    Store store = Fixture.on(engine).store();
    Order kept = store.writes().insert(order(new UserId(200), 1, Status.OPEN, "1.00", null));

    assertThat(store.reports().orders(kept.userId())).containsExactly(kept);
    store.writes().delete(kept);

    assertThat(store.reports().orders(kept.userId())).containsExactly(kept);
    assertThat(store.reports().orders(BOB)).containsExactly(BOB_4);
  }

  @OnEachEngine(Engine.H2)
  void aResultExpires(Engine engine) throws InterruptedException {
    Store store = Fixture.on(engine).store();
    var user = new UserId(210);
    assertThat(store.reports().briefly(user)).isZero();

    store.writes().insert(order(user, 1, Status.OPEN, "1.00", null));
    Thread.sleep(5);

    assertThat(store.reports().briefly(user)).isEqualTo(1);
  }

  @OnEachEngine(Engine.H2)
  void onlySoManyResultsAreKept(Engine engine) {
    Fixture fixture = Fixture.on(engine);
    List<UserId> users = LongStream.range(220, 240).mapToObj(UserId::new).toList();

    users.forEach(fixture.store().reports()::few);
    users.forEach(fixture.store().reports()::few);

    assertThat(fixture.callsOf("Reports.few")).isGreaterThanOrEqualTo(38);
  }

  @OnEachEngine
  void callersCannotChangeWhatIsKept(Engine engine) {
    Fixture fixture = Fixture.on(engine);
    Reports reports = fixture.store().reports();
    List<UUID> ids = new ArrayList<>(List.of(SAMPLE.id()));
    byte[] sought = SAMPLE.bytes().clone();

    reports.bytes(ids, sought).orElseThrow()[0]++;
    sought[0]++;
    assertThat(reports.bytes(ids, sought)).isEmpty();
    ids.clear();
    reports.withLines(ANN, 1).lines().clear();

    assertThat(reports.bytes(List.of(SAMPLE.id()), SAMPLE.bytes()).orElseThrow())
        .containsExactly(0, -128, 127);
    assertThat(reports.withLines(ANN, 1).lines()).containsExactly(ANN_1_1, ANN_1_2);
    assertThat(fixture.callsOf("Reports.bytes")).isEqualTo(2);
    assertThat(fixture.callsOf("Reports.withLines")).isEqualTo(1);
  }

  @OnEachEngine
  void eachPageIsKept(Engine engine) {
    Fixture fixture = Fixture.on(engine);
    Reports reports = fixture.store().reports();

    for (int round = 0; round < 2; round++) {
      Page<Order> first = reports.leaders(PageRequest.first(1));
      assertThat(first.items()).containsExactly(BOB_4);
      assertThat(reports.leaders(PageRequest.at(first.next().orElseThrow(), 1)).items())
          .containsExactly(ANN_1);
    }

    assertThat(fixture.callsOf("Reports.leaders")).isEqualTo(2);
  }

  @OnEachEngine
  void aTransactionNeitherReadsNorFillsTheCache(Engine engine) {
    Store store = Fixture.on(engine).store();
    var cachedBefore = new UserId(250);
    assertThat(store.reports().orders(cachedBefore)).isEmpty();

    for (UserId user : List.of(cachedBefore, new UserId(251))) {
      Transactions.Action<IOException> rolledBack =
          () -> {
            Order order = store.writes().insert(order(user, 1, Status.OPEN, "1.00", null));
            assertThat(store.reports().orders(user)).containsExactly(order);
            throw new IOException();
          };
      assertThatThrownBy(() -> store.useTransaction(rolledBack)).isInstanceOf(IOException.class);
      assertThat(store.reports().orders(user)).isEmpty();
    }
  }

  @OnEachEngine(Engine.H2)
  void concurrentMissesLoadOnceAndEachKeepsItsDeadline(Databases databases) throws Exception {
    Proxy proxy = databases.proxy(databases.create());
    List<CallReport> calls = new CopyOnWriteArrayList<>();
    ClusterConfig config = ClusterConfig.ofUrls(proxy.url()).withListener(calls::add);
    Store store = databases.closeLater(ShardedStore.open(config));
    store.createSchema();
    Callable<Long> count = () -> store.reports().labels(ANN);
    Trap trap = proxy.holdBefore(sql -> sql.contains("count(*) from label"));

    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Future<Long>> counts = Stream.generate(() -> threads.submit(count)).limit(8).toList();
      trap.awaitSprung();
      Throwable impatient =
          catchThrowable(() -> store.withDeadline(Duration.ofMillis(100), count::call));
      trap.release();

      assertThat(impatient).isInstanceOf(DeadlineExceededException.class);
      for (Future<Long> each : counts) {
        assertThat(each.get()).isZero();
      }
    }
    assertThat(calls).filteredOn(call -> call.method().equals("Reports.labels")).hasSize(1);
  }

  @OnEachEngine(Engine.H2)
  void aFailureIsNotKept(Engine engine) {
    Store store = Fixture.on(engine).store();

    rename(store, "label", "hidden");
    Throwable failure = catchThrowable(() -> store.reports().labels(ANN));
    rename(store, "hidden", "label");

    assertThat(failure).isInstanceOf(DatabaseException.class);
    assertThat(store.reports().labels(ANN)).isEqualTo(2);
  }

  private static void rename(Store store, String from, String to) {
    store.onEachNode((_, connection) -> {
      try (Statement statement = connection.createStatement()) {
        return statement.execute("alter table " + from + " rename to " + to);
      }
    });
  }
}
