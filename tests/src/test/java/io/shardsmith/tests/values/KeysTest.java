package io.shardsmith.tests.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.values.Keyring.ByDateTime;
import io.shardsmith.tests.values.Keyring.ByDecimal;
import io.shardsmith.tests.values.Keyring.ByInstant;
import io.shardsmith.tests.values.Keyring.ByLong;
import io.shardsmith.tests.values.Keyring.ByPair;
import io.shardsmith.tests.values.Keyring.ByText;
import io.shardsmith.tests.values.Keyring.Keys;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** Keys that sharding layers have sent to the wrong node. */
class KeysTest {
  private record Cluster(List<String> urls, Keys keys) {}

  @AutoClose
  private static final PerEngine<Cluster> CLUSTERS =
      new PerEngine<>(databases -> form(databases, 3));

  private static final List<Long> LONGS = List.of(Long.MIN_VALUE, -1L, 0L, 1L, 20L, Long.MAX_VALUE);
  private static final List<String> NAMES = List.of("Kim", "kim", "Kim ", "Kím", "", " ");

  private List<String> urls;
  private Keys keys;

  private static Cluster form(Databases databases, int nodes) {
    // H2 has one collation for a whole database, so text keys there need the binary one.
    Collation collation = databases.engine() == Engine.H2 ? Collation.BINARY : Collation.LINGUISTIC;
    String[] urls = Databases.urls(databases.create(nodes, collation));
    Keyring keyring = databases.closeLater(ShardedKeyring.open(ClusterConfig.ofUrls(urls)));
    keyring.createSchema();
    for (int i = 0; i < LONGS.size(); i++) {
      keyring.keys().addLongs(List.of(new ByLong(LONGS.get(i), NAMES.get(i))));
    }
    keyring.keys().addTexts(NAMES.stream().map(ByText::new).toList());
    keyring.keys().addDecimal(new ByDecimal(new BigDecimal("7.0")));
    return new Cluster(List.of(urls), keyring.keys());
  }

  @BeforeEach
  void useTheCluster(Engine engine) {
    urls = CLUSTERS.on(engine).urls();
    keys = CLUSTERS.on(engine).keys();
  }

  @OnEachEngine
  void extremeNumbersAreFoundAgain() {
    assertThat(LONGS).allSatisfy(k -> assertThat(keys.byLong(k).map(ByLong::k)).contains(k));
    assertThat(keys.byNarrowerKey(-1)).contains(-1L);
  }

  @OnEachEngine
  void textKeysAndTermsDifferByCaseAccentAndSpace(Databases databases) {
    assertNamesAreDistinct(keys);
    assertNamesAreDistinct(form(databases, 1).keys());
  }

  private static void assertNamesAreDistinct(Keys keys) {
    for (String name : NAMES) {
      assertThat(keys.byText(name)).contains(new ByText(name));
      assertThat(keys.textsIn(List.of(name, "KIM"))).containsExactly(name);
      assertThat(keys.byName(name)).contains(new ByLong(LONGS.get(NAMES.indexOf(name)), name));
    }
    assertThat(keys.byName("KIM")).isEmpty();
    assertThatThrownBy(() -> keys.addLongs(List.of(new ByLong(5, "Kim "))))
        .isInstanceOf(DuplicateKeyException.class);
  }

  @OnEachEngine
  void equalDecimalsAreOneKey() {
    for (String seven : List.of("7", "7.0", "7.00", "7.00000", "0.7E+1")) {
      assertThat(keys.byDecimal(new BigDecimal(seven)))
          .contains(new ByDecimal(new BigDecimal("7.00")));
      assertThatThrownBy(() -> keys.addDecimal(new ByDecimal(new BigDecimal(seven))))
          .isInstanceOf(DuplicateKeyException.class);
    }
  }

  @OnEachEngine
  void aKeyThatIsNullOrWouldBeRoundedOrCutWritesNothing() {
    assertThatThrownBy(() -> keys.addTexts(List.of(new ByText("fine"), new ByText(null))))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining("null");
    assertThatThrownBy(() -> keys.addTexts(List.of(new ByText("fine"), new ByText("12345678 "))))
        .isInstanceOf(InvalidValueException.class);
    assertThatThrownBy(() -> keys.addDecimal(new ByDecimal(new BigDecimal("8.001"))))
        .isInstanceOf(InvalidValueException.class);

    assertThat(keys.texts()).isEqualTo(NAMES.size());
    assertThat(keys.decimals()).isOne();
  }

  @OnEachEngine
  void readingByANullKeyIsAClearError() {
    assertThatThrownBy(() -> keys.byText(null))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining("Keys.byText");
  }

  @OnEachEngine
  void aKeyThatNoRowCouldHaveFindsNothing() {
    assertThat(keys.byDecimal(new BigDecimal("7.001"))).isEmpty();
    assertThat(keys.byText("Kim" + " ".repeat(20))).isEmpty();
  }

  @OnEachEngine
  void negationsFindTheirRows() {
    assertThat(keys.twenty()).containsExactly(20L);
    assertThat(keys.notOne()).containsExactly(Long.MIN_VALUE, -1L, 0L, 20L, Long.MAX_VALUE);
    assertThat(keys.notIn(List.of(-1L, 0L, 1L)))
        .containsExactly(Long.MIN_VALUE, 20L, Long.MAX_VALUE);
  }

  @OnEachEngine
  void emptyAndRepeatedLists() {
    assertThat(keys.in(List.of())).isEmpty();
    assertThat(keys.countIn(List.of())).isZero();
    assertThat(keys.notIn(List.of())).isEqualTo(LONGS);
    assertThat(keys.in(List.of(20L, -1L, 20L, 20L))).containsExactly(-1L, 20L);
  }

  @OnEachEngine
  void aHundredThousandKeysInAList() {
    List<Long> many = LongStream.range(-50_000, 50_000).boxed().toList();
    assertThat(keys.in(many)).containsExactly(-1L, 0L, 1L, 20L);
    assertThat(keys.notIn(many)).containsExactly(Long.MIN_VALUE, Long.MAX_VALUE);
    assertThat(
            keys.textsIn(
                Stream.concat(many.stream().map(String::valueOf), Stream.of("kim")).toList()))
        .containsExactly("kim");
  }

  @OnEachEngine
  void compositeKeysAreFoundAgain() {
    List<ByPair> pairs = NAMES.stream().map(name -> new ByPair(name, new UUID(-1, 1))).toList();
    keys.addPairs(pairs);
    assertThat(pairs)
        .allSatisfy(pair -> assertThat(keys.byPair(pair.region(), pair.k())).contains(pair));
  }

  @OnEachEngine
  void timesWrittenInUtcAreFoundFromTokyoWithTheUrlsReversed() {
    Instant start = Instant.parse("2026-03-08T00:30:00.123456789Z");
    List<Instant> instants = Stream.iterate(start, t -> t.plusSeconds(3600)).limit(24).toList();
    List<LocalDateTime> times =
        instants.stream().map(t -> LocalDateTime.ofInstant(t, ZoneOffset.UTC)).toList();

    Zones.in(
        "UTC",
        () -> open(urls),
        writer -> {
          writer.keys().addInstants(instants.stream().map(ByInstant::new).toList());
          writer.keys().addDateTimes(times.stream().map(ByDateTime::new).toList());
        });
    Zones.in(
        "Asia/Tokyo",
        () -> open(urls.reversed()),
        reader -> {
          for (Instant k : instants) {
            assertThat(reader.keys().byInstant(k)).contains(new ByInstant(k.minusNanos(789)));
          }
          for (LocalDateTime k : times) {
            assertThat(reader.keys().byDateTime(k)).contains(new ByDateTime(k.minusNanos(789)));
          }
        });
  }

  @OnEachEngine(Engine.H2)
  void anEmbeddedClusterFormsWhereTheLowerCaseOfIIsDotless(Databases databases) {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertNamesAreDistinct(form(databases, 2).keys());
    } finally {
      Locale.setDefault(before);
    }
  }

  private static Keyring open(List<String> urls) {
    return ShardedKeyring.open(ClusterConfig.ofUrls(urls.toArray(String[]::new)));
  }
}
