package io.shardsmith.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.spring.audit.AuditLog;
import io.shardsmith.spring.bank.Bank;
import io.shardsmith.testkit.ShardedTest;
import io.shardsmith.testkit.TestCluster;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;

/** With Spring on the class path and not in use, the testkit injects the databases itself. */
@ShardedTest(
    value = {Bank.class, AuditLog.class},
    nodes = 2)
class SeveralClustersTest {
  @Nested
  class InANestedClass {
    @RepeatedTest(2)
    void eachDatabaseHasItsOwnEmptyCluster(Bank bank, AuditLog log, TestCluster<AuditLog> cluster) {
      bank.entries().add(1, "paid");

      cluster.assertVisits(0, bank.entries()::texts);
      cluster.assertVisits(1, () -> log.entries().add(1, "noted"));
      assertThat(log.entries().texts()).containsExactly("noted");
    }
  }
}
