package io.shardsmith.runtime.id;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.ClusterException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RoutedIdsTest {
  @Test
  void theLayoutIsAStoredFormat() {
    long id = new Block(3, Block.FIRST_COUNT, Block.FIRST_COUNT + 1).id(Block.FIRST_COUNT);

    assertThat(id).isEqualTo(0x100_0000_0003L);
    assertThat(RoutedIds.of(0x0123_4567_89ab_cdefL, id))
        .hasToString("01234567-89ab-8cde-bc00-010000000003");
  }

  @Test
  void everyBitOfTheTokenSurvivesAnyId() {
    var random = new SplittableRandom(1);
    for (int i = 0; i < 10_000; i++) {
      long token = random.nextLong();
      assertThat(RoutedIds.tokenOf(RoutedIds.of(token, random.nextLong(1L << Block.ID_BITS))))
          .hasValue(token);
    }
  }

  @Test
  void aCounterNeverOverflowsIntoTheToken() {
    assertThatThrownBy(() -> new Block(1, 0, 1L << 42)).isInstanceOf(ClusterException.class);
    assertThatThrownBy(() -> new Block(1 << 16, 0, 1)).isInstanceOf(ClusterException.class);
  }
}
