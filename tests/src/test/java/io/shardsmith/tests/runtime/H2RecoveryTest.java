package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.transaction.Recovery;
import io.shardsmith.runtime.vendor.Vendor;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2RecoveryTest {
  @Test
  void anAbandonedBranchIsRolledBackOnlyAfterARestart(@TempDir Path folder) throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("node");
    ClusterConfig config = ClusterConfig.ofUrls("jdbc:h2:" + folder.resolve("decider"), url);
    try (Club club = ShardedClub.open(config)) {
      club.createSchema();
    }

    try (var cluster = new Cluster(config, ShardedClub.MODEL)) {
      var recovery = new Recovery(cluster);
      abandonABranch(url, cluster.map().nodes().getLast().instance());
      recovery.runOnce();
      assertThatThrownBy(recovery::runOnce).hasMessageContaining("until the database is restarted");
    }

    try (var restarted = new Cluster(config, ShardedClub.MODEL);
        Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      assertThat(statement.executeQuery("select * from information_schema.in_doubt").next())
          .isTrue();
      var recovery = new Recovery(restarted);
      recovery.runOnce();
      recovery.runOnce();
      assertThat(statement.executeUpdate("insert into visit values (1, 1, 30, 0, 0)")).isOne();
    }
  }

  /** Sends what a participant does, and ends its session as a client's death would. */
  private static void abandonABranch(String url, UUID node) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute(Vendor.ofUrl(url).orElseThrow().twoPhase().start());
      statement.execute("insert into visit values (1, 1, 30, 0, 0)");
      statement.execute(
          "prepare commit \"ss1_%s_1_%016x\""
              .formatted("0".repeat(32), node.getMostSignificantBits()));
    }
  }
}
