package io.shardsmith.runtime.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;

class BranchIdTest {
  /** Any later release must recognise a branch that this one left prepared. */
  @Test
  void aNameKeepsItsFormAndFitsMariaDbsLimit() {
    assertThat(new BranchId(new UUID(1, -1), 1000, -2).toString())
        .isEqualTo("ss1_0000000000000001ffffffffffffffff_1000_fffffffffffffffe")
        .hasSizeLessThanOrEqualTo(64);
  }
}
