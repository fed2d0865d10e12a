package io.shardsmith.tests.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.testkit.ShardedTest;
import io.shardsmith.testkit.TestCluster;
import io.shardsmith.testkit.TestServer;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
@ShardedTest(value = Counters.class, nodes = 2)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReshardingTest {
  private final Counters counters;

  ReshardingTest(Counters counters) {
    this.counters = counters;
  }

  @Test
  @Order(1)
  void aRemovedNodesRowsGoToTheOthers(TestCluster<Counters> cluster) {
    counters.fill();

    cluster.removeNode("node-1");

    assertThat(counters.nodes()).containsExactly("node-2");
    cluster.assertVisits(1, () -> assertThat(counters.rows().count()).isEqualTo(Counters.ROWS));
  }

  @Test
  @Order(2)
  void theNextTestHasTheFirstLayoutAgain() {
    assertThat(counters.nodes()).containsExactly("node-1", "node-2");
    assertThat(counters.rows().count()).isZero();
  }

  @Test
  @Order(3)
  void aResetTakesAnAddedNodeOutOfAClusterThatIsStillInUse() {
    var server = TestServer.valueOf(System.getProperty("testkit.server", "H2"));
    try (var cluster = TestCluster.start(Counters.class, server, 2)) {
      Counters own = cluster.database();
      own.fill();

      assertThat(cluster.addNode()).isEqualTo("node-3");
      cluster.assertVisits(3, () -> assertThat(own.rows().count()).isEqualTo(Counters.ROWS));

      cluster.reset();
      own.fill();
      cluster.assertVisits(2, () -> assertThat(own.rows().count()).isEqualTo(Counters.ROWS));
    }
  }
}
