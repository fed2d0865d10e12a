package io.shardsmith.tests.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.outbox.Town.Neighbour;
import io.shardsmith.tests.outbox.Town.People;
import io.shardsmith.tests.outbox.Town.Person;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

class EventualIndexTest {
  @AutoClose
  private static final PerEngine<Nodes<Town>> NODES =
      new PerEngine<>(databases -> new Nodes<>(databases, ShardedTown::open));

  private static final String ENTRIES = "shardsmith_index_person_by_city";
  private static final List<String> CITIES = List.of("Oslo", "oslo", "Oslo ", "Lima", "Łódź");

  private Nodes<Town> nodes;

  @BeforeEach
  void emptyTheTown(Engine engine) {
    nodes = NODES.on(engine);
    Stream.of("shardsmith_outbox", "shardsmith_receipt", "person", "shardsmith_indexed", ENTRIES)
        .forEach(table -> nodes.execute("delete from " + table));
  }

  @OnEachEngine
  void convergesUnderEveryKindOfWriteFromSeveralClients() {
    try (Town one = nodes.open();
        Town other = nodes.open()) {
      IntStream.range(0, 4)
          .parallel()
          .forEach(seed -> writeAtRandom((seed % 2 == 0 ? one : other).people(), new Random(seed)));

      awaitCaughtUp(one);
      assertThat(nodes.count(ENTRIES)).isPositive();
      assertAgreesWithTable(one);
    }
  }

  @OnEachEngine
  void followsEachKindOfQueryWrite() {
    try (Town town = nodes.open()) {
      People people = town.people();
      for (Runnable write :
          List.<Runnable>of(
              () -> people.settle(1, 1, "Oslo"),
              () -> people.settle(2, 1, "Oslo"),
              () -> people.rename(1, "Ann"),
              () -> people.move(1, "Oslo", "Lima"),
              () -> people.removeAfter(2, 0),
              () -> people.move(1, "Lima", null))) {
        write.run();
        awaitCaughtUp(town);
        assertAgreesWithTable(town);
      }
    }
  }

  @OnEachEngine
  void coveredReadIsOneStatementOnOneNode() {
    List<Proxy> proxies = nodes.proxies();
    try (Town town = nodes.openThrough(proxies)) {
      town.people()
          .addAll(
              IntStream.range(0, 12)
                  .mapToObj(i -> person(i, "Oslo", "n" + (char) ('z' - i)))
                  .toList());
      awaitCaughtUp(town);

      proxies.forEach(Proxy::startRecording);
      assertThat(town.people().neighbours("Oslo")).hasSize(12);
      assertThat(
              proxies.stream()
                  .flatMap(proxy -> proxy.statements().stream())
                  .filter(sql -> sql.matches(".* from \\S*person.*")))
          .singleElement()
          .asString()
          .contains(ENTRIES);

      Page<Neighbour> first = town.people().byName("Oslo", PageRequest.first(7));
      Page<Neighbour> second =
          town.people().byName("Oslo", PageRequest.at(first.next().orElseThrow(), 7));
      assertThat(second.items())
          .extracting(Neighbour::household)
          .containsExactly(4L, 3L, 2L, 1L, 0L);
      assertThat(town.people().savings("Oslo")).isEqualByComparingTo("18.00");
      assertThat(town.people().neighbours(null)).isEmpty();
    }
  }

  @OnEachEngine
  void whileItLagsItSaysSoAndUncoveredReadsReturnOnlyMatches() {
    List<Proxy> proxies = nodes.proxies();
    try (Town town = nodes.openThrough(proxies)) {
      town.people().add(person(1, "Oslo", "Ann"));
      awaitCaughtUp(town);
      List<Trap> traps =
          proxies.stream()
              .map(proxy ->
                  proxy.holdBefore(sql -> sql.startsWith("insert into shardsmith_receipt")))
              .toList();
      town.people().save(person(1, "Lima", "Ann"));

      assertThat(town.people().inCity("Oslo")).isEmpty();
      assertThat(town.people().neighbours("Oslo")).hasSize(1);
      assertThat(town.people().inCityNow("Lima")).hasSize(1);
      assertThat(town.indexLag())
          .hasEntrySatisfying("person_by_city", lag -> assertThat(lag.pending()).isOne());

      traps.forEach(Trap::release);
      awaitCaughtUp(town);
      assertThat(town.people().neighbours("Oslo")).isEmpty();
      assertThat(town.people().inCity("Lima")).hasSize(1);
    }
  }

  @OnEachEngine
  void relayThatReadAnOldRowCannotOverwriteANewerEntry() {
    List<Proxy> proxies = nodes.proxies();
    try (Town paused = nodes.openThrough(proxies)) {
      List<Trap> traps =
          proxies.stream()
              .map(proxy -> proxy.holdBefore(sql -> sql.contains("from shardsmith_indexed")))
              .toList();
      paused.people().add(person(1, "Oslo", "Ann"));
      Nodes.await("it has read the row", () -> traps.stream().anyMatch(Trap::isSprung));
      // Keeps the other client from taking the first note along with its own.
      nodes.execute("update shardsmith_outbox set due_at = 9000000000000000");

      try (Town other = nodes.open()) {
        other.people().remove(person(1, "Oslo", "Ann"));
        Nodes.await(
            "the other has tried", () -> nodes.count("shardsmith_outbox where due_at = 0") == 0);
        traps.forEach(Trap::release);
        awaitCaughtUp(other);
        assertThat(other.people().neighbours("Oslo")).isEmpty();
      }
    }
  }

  @OnEachEngine
  void storesLettersInTheirFormatAndOrder() {
    List<Proxy> proxies = nodes.proxies();
    try (Town town = nodes.openThrough(proxies)) {
      List<Trap> traps =
          proxies.stream()
              .map(
                  proxy -> proxy.holdBefore(sql -> sql.startsWith("delete from shardsmith_outbox")))
              .toList();
      town.people()
          .addAll(
              IntStream.range(0, 3)
                  .mapToObj(id -> new Person(7, id, "Oslo", "A", null, null))
                  .toList());
      Nodes.await("the note has been applied", () -> traps.stream().anyMatch(Trap::isSprung));

      assertThat(hex("payload from shardsmith_outbox where kind = 'rows person_by_city'"))
          .containsExactly(key(0) + key(1) + key(2));
      String oslo = "01000000044f736c6f";
      assertThat(
              hex(
                  "payload from shardsmith_outbox where kind = 'entries person_by_city' order by serial_number"))
          .isEqualTo(
              IntStream.range(0, 3)
                  .mapToObj(id -> oslo + key(id) + key(id) + oslo + "010000000141" + "00")
                  .toList());
      assertThat(
              nodes.list(
                  Long.class,
                  "select distinct serial_number from shardsmith_outbox where kind like 'entries%'"))
          .hasSize(3);
      assertThat(
              nodes.list(
                  Long.class,
                  "select distinct lane from shardsmith_outbox where kind like 'entries%'"))
          .containsExactly(4311967508740737782L);
      assertThat(nodes.list(UUID.class, "select id from shardsmith_indexed"))
          .extracting(UUID::toString)
          .contains("173d4fc9-5bf8-b185-1bc1-e16f5155a08a");
      traps.forEach(Trap::release);
    }
  }

  @OnEachEngine
  void writeThatLeavesTheEntryAloneSendsNothingToIt() {
    List<Proxy> proxies = nodes.proxies();
    try (Town town = nodes.openThrough(proxies)) {
      town.people().add(person(1, "Oslo", "Ann"));
      awaitCaughtUp(town);
      proxies.forEach(Proxy::startRecording);
      town.people()
          .save(new Person(1, 0, "Oslo", "Ann", new BigDecimal("1.50"), "ann@example.com"));

      awaitCaughtUp(town);
      assertThat(proxies.stream().flatMap(proxy -> proxy.statements().stream()))
          .noneMatch(sql -> sql.contains(ENTRIES));
    }
  }

  @OnEachEngine
  void termOfVeryManyKeysIsReadFromEveryNode() {
    try (Town town = nodes.open()) {
      town.people().addAll(IntStream.range(0, 1100).mapToObj(i -> person(i, "Oslo", "n")).toList());

      awaitCaughtUp(town);
      assertThat(town.people().inCity("Oslo")).hasSize(1100);
      assertThat(town.people().neighbours("Oslo")).hasSize(1100);
    }
  }

  @OnEachEngine(Engine.H2)
  void cannotBeReadInATransaction() {
    try (Town town = nodes.open()) {
      for (Runnable read :
          List.<Runnable>of(
              () -> town.people().neighbours("Oslo"), () -> town.people().inCity("Oslo"))) {
        assertThatThrownBy(() -> town.useTransaction(read::run))
            .isInstanceOf(CrossShardException.class)
            .hasMessageContaining("person_by_city");
      }
    }
  }

  @OnEachEngine
  void convergesWhereverItsClientStops() throws Exception {
    var households = new AtomicLong();
    List<String> steps =
        new Stops<>(nodes, 8)
            .atEachStep(town -> {
              Person person = person(households.incrementAndGet(), "Oslo", "Ann");
              town.people().add(person);
              return new Stops.Scenario<>() {
                @Override
                public void act(Town victim) {
                  victim.people().save(person(person.household(), "Lima", "Bea"));
                }

                @Override
                public void check(Town survivor, boolean acknowledged) {
                  awaitCaughtUp(survivor);
                  assertAgreesWithTable(survivor);
                }
              };
            });

    assertThat(steps).isNotEmpty();
  }

  private static String key(int id) {
    return "010000000000000007" + "01000000000000000" + id;
  }

  private List<String> hex(String select) {
    return nodes.list(byte[].class, "select " + select).stream()
        .map(HexFormat.of()::formatHex)
        .toList();
  }

  private static Person person(long household, @Nullable String city, String name) {
    return new Person(household, 0, city, name, new BigDecimal("1.50"), null);
  }

  private static void writeAtRandom(People people, Random random) {
    Supplier<Person> any =
        () ->
            new Person(
                random.nextInt(6),
                random.nextInt(3),
                random.nextInt(6) == 0 ? null : CITIES.get(random.nextInt(CITIES.size())),
                "n" + random.nextInt(99),
                null,
                null);
    for (int i = 0; i < 60; i++) {
      Person person = any.get();
      try {
        switch (random.nextInt(10)) {
          case 5 -> people.settle(person.household(), person.id(), person.city());
          case 6 -> people.rename(person.household(), person.name());
          case 7 -> people.move(person.id(), "Lima", person.city());
          case 8 -> people.removeAfter(person.household(), person.id());
          case 0 -> people.add(person);
          case 1 -> people.save(person);
          case 2 -> people.put(person);
          case 3 -> people.remove(person);
          case 4 -> people.removeAll(List.of(person));
          default ->
              people.putAll(
                  List.of(
                      person,
                      new Person(person.household(), 7, person.city(), person.name(), null, null)));
        }
      } catch (DuplicateKeyException | StaleRowException | RetryableException _) {
        // It was rolled back, which the index must follow too.
      }
    }
  }

  private void awaitCaughtUp(Town town) {
    Nodes.await(
        "the index has caught up",
        () -> Lag.NONE.equals(town.indexLag().get("person_by_city")) && nodes.isDrained());
  }

  private void assertAgreesWithTable(Town town) {
    var all = new ArrayList<Neighbour>();
    for (String city : CITIES) {
      List<Person> truth = town.people().inCityNow(city);
      List<Neighbour> neighbours =
          truth.stream().map(it -> new Neighbour(it.household(), it.id(), it.name())).toList();
      assertThat(town.people().inCity(city)).isEqualTo(truth);
      assertThat(town.people().neighbours(city)).isEqualTo(neighbours);
      all.addAll(neighbours);
    }
    all.sort(Comparator.comparingLong(Neighbour::household).thenComparingInt(Neighbour::id));
    assertThat(town.people().neighboursIn(CITIES)).isEqualTo(all);
    assertThat(nodes.count("shardsmith_indexed")).isEqualTo(all.size());
  }
}
