package io.shardsmith.tests.testkit;

import io.shardsmith.testkit.ShardedTest;
import org.junit.jupiter.api.Test;

@ShardedTest(value = Library.class, nodes = 3)
class OnH2Test extends ClusterCases {
  @Test
  @Override
  void aResetForgetsTheReplicatedWritesThatAStoppedNodeMissed() {
    super.aResetForgetsTheReplicatedWritesThatAStoppedNodeMissed();
  }
}
