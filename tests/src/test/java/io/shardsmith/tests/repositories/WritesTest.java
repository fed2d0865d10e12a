package io.shardsmith.tests.repositories;

import static io.shardsmith.tests.repositories.Fixture.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.repositories.Store.*;
import io.shardsmith.tests.repositories.Store.Line;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Fixture.Shared.class)
class WritesTest {
  private Store store;
  private Writes writes;

  @BeforeEach
  void open(Engine engine) {
    store = Fixture.on(engine).store();
    writes = store.writes();
  }

  @OnEachEngine
  void inheritedMethodsWriteOneEntity() {
    var user = new UserId(100);
    Order open = order(user, 1, Status.OPEN, "1.00", null);
    Order paid = order(user, 1, Status.PAID, "2.00", "paid");

    assertThatThrownBy(() -> writes.update(open)).isInstanceOf(StaleRowException.class);
    assertThat(writes.insert(open)).isEqualTo(open);
    assertThatThrownBy(() -> writes.insert(paid))
        .isInstanceOf(DuplicateKeyException.class)
        .hasMessageStartingWith("Writes.insert");
    writes.update(paid);
    assertThat(writes.ownedBy(user)).containsExactly(paid);
    writes.upsert(open);
    assertThat(writes.ownedBy(user)).containsExactly(open);
    assertThat(writes.delete(open)).isTrue();
    assertThat(writes.delete(open)).isFalse();
    assertThat(writes.count(user)).isZero();
  }

  @OnEachEngine
  void collectionsAreCountedAcrossKeys() {
    List<Order> orders =
        LongStream.range(110, 118)
            .mapToObj(user -> order(new UserId(user), 1, Status.OPEN, "1.00", null))
            .toList();

    assertThat(writes.insertAll(List.of())).isZero();
    assertThat(writes.insertAll(orders.subList(0, 3))).isEqualTo(3);
    assertThat(writes.upsertAll(orders.subList(2, 6))).isEqualTo(4);
    assertThat(writes.deleteAll(orders)).isEqualTo(6);
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void anUpsertMayHoldOneRowTwiceWhenTheDriverJoinsBatches(Databases databases) {
    String url = databases.create().url() + "&reWriteBatchedInserts=true";
    Store joining = databases.closeLater(ShardedStore.open(ClusterConfig.ofUrls(url)));
    joining.createSchema();
    var user = new UserId(1);
    List<Order> orders =
        IntStream.range(0, 8)
            .mapToObj(i -> order(user, i % 3, Status.OPEN, i + ".00", null))
            .toList();

    assertThat(joining.writes().upsertAll(orders)).isEqualTo(8);
    assertThat(joining.writes().ownedBy(user))
        .containsExactlyInAnyOrderElementsOf(orders.subList(5, 8));
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void uncheckedSqlMayStartWithAWith() {
    var user = new UserId(190);
    writes.insert(order(user, 1, Status.OPEN, "1.00", null));
    writes.addLines(List.of(new Line(user, 1, 1, 10, 2), new Line(user, 1, 2, 10, 3)));

    assertThat(writes.mergeLines(user)).isOne();
    assertThat(writes.takeQuantity(user)).isEqualTo(5);
    writes.takeAll(user);
  }

  @OnEachEngine(Engine.H2)
  void aNullArgumentIsNamed() {
    Map<String, ThrowingCallable> calls =
        Map.of(
            "Writes.addUsers: users", () -> writes.addUsers(null),
            "Writes.save: seat", () -> writes.save((Seat) null),
            "Writes.seatsAt: places", () -> writes.seatsAt(null),
            "Writes.seatsIn: tiers", () -> writes.seatsIn("north", null),
            "Writes.place: order", () -> writes.place(null),
            "Reads.page: request", () -> store.reads().page(Fixture.ANN, null));

    calls.forEach((name, call) ->
        assertThatThrownBy(call)
            .isInstanceOf(NullPointerException.class)
            .hasMessage(name + " is null"));
  }

  @OnEachEngine
  void anUpdateReturnsTheNewVersion() {
    List<Seat> seats = writes.add(List.of(seat("east", 1, 1, 0), seat("east", 1, 2, 0)));

    Seat once = writes.save(seats.getFirst());
    List<Seat> again = writes.save(List.of(once, seats.getLast()));

    assertThat(again).containsExactly(seat("east", 1, 1, 2), seat("east", 1, 2, 1));
    assertThat(writes.seats("east", 1)).containsExactlyInAnyOrderElementsOf(again);
    assertThatThrownBy(() -> writes.save(once)).isInstanceOf(StaleRowException.class);
  }

  @OnEachEngine
  void aCompositeKeyComesFromRowsListsAndLiterals() {
    List<Seat> seats =
        writes.add(IntStream.range(0, 8).mapToObj(tier -> seat("north", tier, 1, 0)).toList());

    assertThat(
            writes.seatsAt(
                Set.of(
                    new Writes.Place("north", 1),
                    new Writes.Place("north", 6),
                    new Writes.Place("south", 2))))
        .containsExactly(seats.get(1), seats.get(6));
    assertThat(writes.seatsIn("north", List.of(7, 6, 5, 4, 3, 2, 1, 0))).isEqualTo(seats);
    assertThat(writes.seatsAt(Set.of())).isEmpty();
    assertThat(writes.seatsInNorthTwo()).isEqualTo(1);
  }

  @OnEachEngine
  void aQueryReturnsWhatItChanged() {
    var user = new UserId(120);
    writes.place(order(user, 1, Status.OPEN, "1.00", null));
    writes.place(order(user, 2, Status.OPEN, "1.00", "note"));

    assertThat(writes.move(user, Status.OPEN, Status.PAID)).isEqualTo(2);
    assertThat(writes.reprice(user, 2, new BigDecimal("3.25"))).isTrue();
    assertThat(writes.reprice(user, 3, BigDecimal.ONE)).isFalse();
    assertThatThrownBy(() -> writes.reprice(user, 2, new BigDecimal("3.255")))
        .isInstanceOf(InvalidValueException.class);
    store.useTransaction(() -> writes.lock(user));
    assertThat(writes.ownedBy(user))
        .containsExactlyInAnyOrder(
            order(user, 1, Status.PAID, "1.00", null), order(user, 2, Status.PAID, "3.25", "note"));
  }

  @OnEachEngine
  void narrowerNumbersFillWiderColumnsAndUncheckedSqlWrites() {
    var user = new UserId(130);

    assertThat(writes.addLine(user, 7, (short) 10, (byte) 3)).isEqualTo(1);
    assertThat(writes.addToAll(new Line(user, 0, 0, 0, 4))).isEqualTo(1);

    assertThat(store.reads().uncheckedLines(user, List.of(1)))
        .containsExactly(new Line(user, 7, 1, 10, 7));
    assertThat(writes.removeLines(user)).isEqualTo(1);
  }

  @OnEachEngine
  void returningGivesRows() {
    var user = new UserId(140);
    List<Order> orders =
        LongStream.of(1, 2, 3).mapToObj(id -> order(user, id, Status.OPEN, "1.00", null)).toList();
    writes.insertAll(orders);

    assertThat(writes.take(user, 2)).contains(orders.get(1));
    assertThat(writes.take(user, 2)).isEmpty();
    assertThat(writes.takeAll(user)).containsExactlyInAnyOrder(1L, 3L);
  }

  private static Seat seat(String hall, int tier, int number, int version) {
    return new Seat(hall, tier, number, null, version);
  }
}
