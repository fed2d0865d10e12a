package io.shardsmith.runtime.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RangeMapTest {
  @Test
  void evenRangesCoverEveryTokenForAnyNumberOfOwners() {
    for (int count = 1; count <= 1000; count++) {
      List<Range<Integer>> ranges = Range.evenly(IntStream.range(0, count).boxed().toList());
      RangeMap<Integer> map = RangeMap.covering(ranges.reversed()).orElseThrow();

      for (Range<Integer> range :
          List.of(ranges.getFirst(), ranges.get(count / 2), ranges.getLast())) {
        assertThat(List.of(map.ownerOf(range.first()), map.ownerOf(range.last())))
            .containsOnly(range.owner());
        assertThat((double) range.last() - (double) range.first())
            .isCloseTo(0x1p64 / count, withinPercentage(0.001));
      }
    }
  }

  @Test
  void aGapOrAnOverlapIsNoMap() {
    var low = new Range<>(Long.MIN_VALUE, 0, "a");
    var all = new Range<>(Long.MIN_VALUE, Long.MAX_VALUE, "a");

    assertThat(RangeMap.covering(List.of(low))).isEmpty();
    assertThat(RangeMap.covering(List.of(low, new Range<>(2, Long.MAX_VALUE, "b")))).isEmpty();
    assertThat(RangeMap.covering(List.of(low, new Range<>(0, Long.MAX_VALUE, "b")))).isEmpty();
    assertThat(RangeMap.covering(List.of(all, all))).isEmpty();
  }
}
