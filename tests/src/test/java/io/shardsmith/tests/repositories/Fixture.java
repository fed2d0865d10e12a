package io.shardsmith.tests.repositories;

import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.repositories.Store.*;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Three nodes with a few known rows. A test that writes uses users of its own, or undoes it. */
record Fixture(Store store, List<CallReport> calls) {
  static final UserId ANN = new UserId(1);
  static final UserId BOB = new UserId(2);

  /** Has Ann's name, and an order with the id and total of one of hers. */
  static final UserId OTHER_ANN = new UserId(3);

  static final UserId NO_ORDERS = new UserId(4);
  static final List<UserId> EVERYONE = List.of(ANN, BOB, OTHER_ANN, NO_ORDERS);

  static final List<User> USERS =
      List.of(
          new User(ANN, "ann@example.com", "Ann", "staff"),
          new User(BOB, "bob@example.com", "Bob", null),
          new User(OTHER_ANN, "ann2@example.com", "Ann", "guest"),
          new User(NO_ORDERS, "dee@example.com", "Dee", "staff"));

  static final Order ANN_1 = order(ANN, 1, Status.PAID, "10.50", "50% off");
  static final Order ANN_2 = order(ANN, 2, Status.OPEN, "7.00", null);
  static final Order ANN_3 = order(ANN, 3, Status.OPEN, "10.50", "Gift_Wrap");
  static final Order BOB_4 = order(BOB, 4, Status.SENT, "99.99", null);
  static final Order OTHER_1 = order(OTHER_ANN, 1, Status.PAID, "10.50", null);

  static final Line ANN_1_1 = new Line(ANN, 1, 1, 10, 2);
  static final Line ANN_1_2 = new Line(ANN, 1, 2, 11, 2);
  static final Line ANN_2_1 = new Line(ANN, 2, 1, 10, 5);
  static final Line OTHER_1_1 = new Line(OTHER_ANN, 1, 1, 11, 1);

  static final Sample SAMPLE =
      new Sample(
          UUID.fromString("f0000000-0000-4000-8000-000000000001"),
          true,
          Byte.MIN_VALUE,
          Short.MAX_VALUE,
          0.1f,
          0.1,
          'é',
          new byte[] {0, -128, 127},
          LocalDate.parse("2024-02-29"),
          LocalTime.parse("23:59:59.999999"),
          LocalDateTime.parse("2024-03-31T02:30:00.000001"),
          Instant.parse("1969-12-31T23:59:59.123456Z"),
          Duration.ofMillis(1500),
          ZoneId.of("Asia/Tokyo"),
          URI.create("https://example.com/a?b=c"),
          "[1]");

  private static final PerEngine<Fixture> SHARED = new PerEngine<>(Fixture::load);

  /** Drops the shared clusters when all tests have run. */
  static final class Shared implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
      context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(Shared.class, SHARED);
    }
  }

  static Fixture on(Engine engine) {
    return SHARED.on(engine);
  }

  static Order order(UserId user, long id, Status status, String total, @Nullable String note) {
    return new Order(user, id, status, new BigDecimal(total), note);
  }

  /** How many calls of this method have reached the runtime. */
  long callsOf(String method) {
    return calls.stream().filter(call -> call.method().equals(method)).count();
  }

  private static Fixture load(Databases databases) {
    List<CallReport> calls = new CopyOnWriteArrayList<>();
    ClusterConfig config = ClusterConfig.ofUrls(databases.createUrls(3)).withPoolSize(3);
    Store store = databases.closeLater(ShardedStore.open(config.withListener(calls::add)));
    store.createSchema();
    Writes writes = store.writes();
    writes.addProducts(List.of(new Product(10, "tea"), new Product(11, "jam")));
    writes.addUsers(USERS);
    writes.insertAll(List.of(ANN_1, ANN_2, ANN_3, BOB_4, OTHER_1));
    writes.addLines(List.of(ANN_1_1, ANN_1_2, ANN_2_1, OTHER_1_1));
    writes.addLabels(Set.of(new Label(ANN, 1, "fragile"), new Label(ANN, 1, "urgent")));
    store.samples().add(SAMPLE);
    return new Fixture(store, calls);
  }
}
