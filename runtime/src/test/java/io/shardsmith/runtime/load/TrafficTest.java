package io.shardsmith.runtime.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.shardsmith.runtime.load.LoadReport.KeyRate;
import io.shardsmith.runtime.load.LoadReport.Rates;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class TrafficTest {
  private static final Group GROUP = Group.hashed("g", SqlType.BIGINT);

  private final Random random = new Random(1);
  private final Traffic traffic = new Traffic();

  @Test
  void aWeightIsNeverTooHighNorTooLowByMoreThanItsBound() {
    int capacity = 64;
    int count = 100_000;
    var sketch = new HeavyHitters<Long>(capacity);
    var exact = new HashMap<Long, Integer>();
    for (int i = 0; i < count; i++) {
      long item = (long) Math.pow(1_000_000, random.nextDouble());
      sketch.add(item, 1);
      exact.merge(item, 1, Integer::sum);
    }

    var found = new HashMap<Long, Double>();
    sketch.heaviest(count).forEach(entry -> found.put(entry.item, entry.weight));
    assertThat(found).hasSizeBetween(1, capacity);
    exact.forEach((item, weight) ->
        assertThat(found.getOrDefault(item, 0.0))
            .isBetween(weight - 2.0 * count / capacity, (double) weight));
  }

  @Test
  void aBusyClientSamplesAndStillGetsTheRatesRight() {
    LongSupplier skewed = () -> random.nextInt(10) < 4 ? 7 : random.nextLong();
    run(20_000, skewed);
    int sampled = 0;
    for (int i = 0; i < 10_000; i++) {
      sampled += Math.min(1, traffic.sample());
    }
    Rates rates = run(20_000, skewed);

    assertThat(sampled).isBetween(500, 1500);
    assertThat(rates.byNode().get("node")).isCloseTo(10_000, withinPercentage(10));
    assertThat(rates.byKey().getFirst().token()).isEqualTo(7);
    assertThat(rates.byKey().getFirst().perSecond()).isCloseTo(4_000, withinPercentage(15));
  }

  @Test
  void aKeyThatCoolsIsOvertakenAndThenForgotten() {
    for (int i = 0; i < 50; i++) {
      run(200, () -> 1);
    }
    run(200, () -> 2);
    run(200, () -> 2);
    assertThat(run(200, () -> 2).byKey()).map(KeyRate::token).containsExactly(2L, 1L);

    for (int i = 0; i < 25; i++) {
      traffic.rates(2);
    }
    assertThat(traffic.rates(2)).isEqualTo(new Rates(new HashMap<>(), List.of()));
  }

  @Test
  void aReportSurvivesItsEncoding() {
    var report = new LoadReport(run(10, () -> -1), run(10, () -> Long.MIN_VALUE));

    assertThat(LoadReport.decode(report.encode())).usingRecursiveComparison().isEqualTo(report);
  }

  /** Two seconds with that many calls. */
  private Rates run(int calls, LongSupplier tokens) {
    for (int i = 0; i < calls; i++) {
      int weight = traffic.sample();
      if (weight > 0) {
        long token = tokens.getAsLong();
        traffic.onNode("node", weight);
        traffic.onKey(GROUP, token, token, weight);
      }
    }
    return traffic.rates(2);
  }
}
