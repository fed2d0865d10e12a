package io.shardsmith.tests.testkit;

import io.shardsmith.testkit.ShardedTest;
import io.shardsmith.testkit.TestServer;
import io.shardsmith.tests.Engine;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf("isSelected")
@ShardedTest(value = Library.class, nodes = 3, server = TestServer.POSTGRESQL)
class OnPostgresTest extends ClusterCases {
  static boolean isSelected() {
    return Engine.selected().contains(Engine.POSTGRESQL);
  }
}
