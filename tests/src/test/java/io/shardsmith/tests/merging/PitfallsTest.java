package io.shardsmith.tests.merging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.merging.Market.Figure;
import io.shardsmith.tests.merging.Market.Figures;
import io.shardsmith.tests.merging.Market.Sample;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** Known traps, with their rows on two nodes, A and B, and their right answers spelt out. */
class PitfallsTest {
  @AutoClose
  static final PerEngine<TwoNodes> NODES =
      new PerEngine<>(databases -> new TwoNodes(databases, Collation.LINGUISTIC));

  private TwoNodes nodes;
  private Pitfalls queries;

  @BeforeEach
  void empty(Engine engine) {
    nodes = NODES.on(engine);
    queries = nodes.queries;
    queries.clear();
  }

  @OnEachEngine
  void linguisticCollation() {
    nodes.put(words("Ant", "Cat"), words("bee", "Cat"));
    assertThat(queries.words()).containsExactly("Ant", "bee", "Cat", "Cat");
    assertThat(queries.wordCounts())
        .containsExactly(figure("Ant", 1), figure("bee", 1), figure("Cat", 2));
    assertThat(queries.wordRange()).isEqualTo("Ant-Cat");
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void cCollation(Databases databases) {
    var binary = new TwoNodes(databases, Collation.BINARY);
    binary.put(words("Ant", "Cat"), words("bee", "Cat"));
    assertThat(binary.queries.words()).containsExactly("Ant", "Cat", "Cat", "bee");
    assertThat(binary.queries.wordRange()).isEqualTo("Ant-bee");
    assertThat(binary.queries.anyCaseCounts())
        .containsExactly(figure("ant", 1), figure("bee", 1), figure("cat", 2));
  }

  @OnEachEngine
  void caseInsensitiveColumn() {
    nodes.put(words("a", "B"), words("A", "b"));
    assertThat(queries.anyCaseCounts()).containsExactly(figure("a", 2), figure("b", 2));
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void aColumnThatIgnoresCaseWithoutTheModelKnowing(Databases databases) {
    List<TestDatabase> altered = databases.create(2);
    var two = new TwoNodes(databases, altered);
    two.put(words("a", "B"), words("A", "b", "b"));
    assertThat(two.queries.wordGroups()).containsExactlyInAnyOrder(1L, 1L, 1L, 2L);
    altered.forEach(
        node -> node.execute("alter table sample alter word type text collate ignoring_case"));
    assertThat(two.queries.wordGroups()).containsExactlyInAnyOrder(2L, 3L);
  }

  @OnEachEngine
  void nullsGoWhereTheDialectPutsThem(Engine engine) {
    nodes.put(numbers(1, null), numbers(2, null));
    boolean high = engine == Engine.POSTGRESQL;
    assertThat(queries.lowest()).isEqualTo(high ? List.of(1, 2) : Arrays.asList(null, null));
    assertThat(queries.highest()).isEqualTo(high ? Arrays.asList(null, null) : List.of(2, 1));
    assertThat(queries.groupSizes()).containsExactly(1L, 1L, 2L);
  }

  @OnEachEngine(Engine.H2)
  void nullsFollowH2sSetting(Databases databases) {
    List<TestDatabase> high = databases.create(2);
    var custom = new TwoNodes(databases, high);
    high.forEach(node -> node.execute("set default_null_ordering high"));
    custom.put(numbers(1, null), numbers(2, null));
    assertThat(custom.queries.lowest()).containsExactly(1, 2);
  }

  @OnEachEngine
  void aNullOutsideTheAnswerIsNoError() {
    nodes.put(numbers(1), numbers(new Integer[] {null}));
    assertThat(queries.lowestNumber()).isEqualTo(1);
  }

  @OnEachEngine
  void uuidsAndBytesAreUnsigned() {
    var low = UUID.fromString("10000000-0000-0000-0000-000000000000");
    var high = UUID.fromString("f0000000-0000-0000-0000-000000000000");
    nodes.put(
        List.of(new Sample(0, 0, null, null, null, null, low, new byte[] {0x7f})),
        List.of(new Sample(0, 0, null, null, null, null, high, new byte[] {(byte) 0x80})));
    assertThat(queries.lowestCode()).isEqualTo(low);
    assertThat(queries.lowestBytes()).containsExactly(0x7f);
  }

  @OnEachEngine
  void distinctAggregates() {
    nodes.put(numbers(10, 20), numbers(20, 60));
    assertThat(plain(queries.distincts())).containsExactly("30", "3", "4");
  }

  @OnEachEngine
  void averageOfSmallDecimals() {
    nodes.put(tiny("0.00001"), tiny("0.00003", null));
    assertThat(queries.averageTiny()).isEqualByComparingTo("0.00002");
  }

  @OnEachEngine
  void expressionsOverAggregatesKeepTheirTypes(Engine engine) {
    assertThat(plain(queries.expressions())).containsExactly(null, "0", "0");
    nodes.put(numbers(1, 2), numbers(3, 4));
    // Only MariaDB divides integers into a decimal.
    assertThat(plain(queries.expressions()))
        .containsExactly(engine == Engine.MARIADB ? "2.5" : "2", "10", "4");
  }

  @OnEachEngine
  void havingSeesWholeGroups() {
    nodes.put(words("x", "x"), words("x", "x"));
    assertThat(queries.frequent()).containsExactly("x");
    assertThat(queries.rare()).isEmpty();
  }

  @OnEachEngine
  void topGroupIsFirstOnNoNode() {
    nodes.put(List.of(scored("x", 5), scored("y", 4)), List.of(scored("z", 5), scored("y", 4)));
    assertThat(queries.topGroup()).isEqualTo(figure("y", 8));
  }

  @OnEachEngine
  void aggregatesOfNothing() {
    var nothing = new Figures(BigDecimal.ZERO, null, null);
    assertThat(queries.totals()).isEqualTo(nothing);
    assertThat(queries.any()).isFalse();
    nodes.put(numbers(1), numbers(2));
    assertThat(queries.any()).isTrue();
    assertThat(queries.totalsOf(List.of())).isEqualTo(nothing);
    assertThat(queries.anyOf(List.of())).isFalse();
    assertThat(queries.totalsByCode(List.of(new UUID(1, 2), new UUID(3, 4)))).isEqualTo(nothing);
  }

  @OnEachEngine
  void offsetIsAppliedOnce() {
    nodes.put(numbers(1, 3, 5), numbers(2, 4, 6));
    assertThat(queries.secondPair(List.of(nodes.a, nodes.b))).containsExactly(3, 4);
    assertThat(queries.secondPair(List.of(nodes.a))).containsExactly(5);
    assertThat(queries.some(3, 2)).hasSize(3).doesNotHaveDuplicates();
    assertThatThrownBy(() -> queries.some(-1, 2))
        .isInstanceOf(InvalidValueException.class)
        .hasMessage("Pitfalls.some: LIMIT must not be negative");
  }

  @OnEachEngine
  void windowsAndSubqueriesSeeAllRows() {
    nodes.put(numbers(1, 3), numbers(2, 4));
    assertThat(queries.numbered()).containsExactly(101L, 202L, 303L, 404L);
    assertThat(queries.largest()).containsExactly(4);
  }

  @OnEachEngine
  void deepOffsetsOnUnevenNodes() {
    // A has the first 900, and then every third.
    Map<Boolean, List<Integer>> onA =
        IntStream.range(0, 2000)
            .boxed()
            .collect(Collectors.partitioningBy(x -> x < 900 || x % 3 == 0));
    nodes.put(
        numbers(onA.get(true).toArray(Integer[]::new)),
        numbers(onA.get(false).toArray(Integer[]::new)));
    for (int skip : List.of(501, 898, 900, 1500, 1790, 1997, 2000, 9000)) {
      assertThat(queries.fiveFrom(skip))
          .isEqualTo(IntStream.range(skip, Math.min(skip + 5, 2000)).boxed().toList());
    }
    assertThat(queries.some(600, 1500)).hasSize(500).doesNotHaveDuplicates();
  }

  private static List<Sample> words(String... words) {
    return Stream.of(words).map(w -> new Sample(0, 0, w, w, null, null, null, null)).toList();
  }

  private static List<Sample> numbers(Integer... numbers) {
    return Stream.of(numbers).map(x -> scored(null, x)).toList();
  }

  private static List<Sample> tiny(String... decimals) {
    return Stream.of(decimals)
        .map(d ->
            new Sample(0, 0, null, null, null, d == null ? null : new BigDecimal(d), null, null))
        .toList();
  }

  private static Sample scored(String word, Integer x) {
    return new Sample(0, 0, word, null, x, null, null, null);
  }

  private static Figure figure(String key, int value) {
    return new Figure(key, BigDecimal.valueOf(value));
  }

  private static List<String> plain(Figures figures) {
    return Stream.of(figures.a(), figures.b(), figures.c())
        .map(value -> value == null ? null : value.stripTrailingZeros().toPlainString())
        .toList();
  }
}
