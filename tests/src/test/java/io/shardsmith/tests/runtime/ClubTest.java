package io.shardsmith.tests.runtime;

import io.shardsmith.tests.Engine;
import io.shardsmith.tests.PerEngine;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test the class's cluster, with no rows in it. */
abstract class ClubTest {
  @AutoClose static final PerEngine<ClubCluster> CLUSTERS = new PerEngine<>(ClubCluster::new);

  ClubCluster cluster;
  Club club;

  @BeforeEach
  void emptyCluster(Engine engine) {
    cluster = CLUSTERS.on(engine).emptied();
    club = cluster.club;
  }

  boolean nothingIsPrepared() {
    return IntStream.range(0, ClubCluster.NODES)
        .allMatch(node -> cluster.preparedOn(node).isEmpty());
  }

  static CompletableFuture<Void> inBackground(Runnable work) {
    return CompletableFuture.runAsync(work, Thread::startVirtualThread);
  }
}
