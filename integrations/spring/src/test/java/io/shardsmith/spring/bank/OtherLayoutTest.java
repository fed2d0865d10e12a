package io.shardsmith.spring.bank;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.testkit.ShardedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

/** Differs from the other classes only in its cluster, so Spring must not reuse their context. */
@SpringBootTest
@ShardedTest(value = Bank.class, nodes = 2)
class OtherLayoutTest {
  @Test
  void getsTheNodesThatItAskedFor(@Autowired Bank bank) {
    assertThat(bank.nodes()).containsExactly("node-1", "node-2");
  }
}
