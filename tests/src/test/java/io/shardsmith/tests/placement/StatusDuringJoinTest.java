package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Change;
import io.shardsmith.admin.Status;
import io.shardsmith.admin.Throttle;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import java.util.concurrent.CompletableFuture;

class StatusDuringJoinTest {
  @OnEachEngine(Engine.POSTGRESQL)
  void aStatusThatAJoinOvertakesShowsTheNodesThatItBeganWith(Databases databases) {
    Site<Estate> site = Site.ofTenants(databases, 1, 10);
    Proxy proxy = databases.proxy(site.nodes.getFirst());
    Admin watcher = databases.closeLater(Admin.open(ClusterConfig.ofUrls(proxy.url())));
    Trap counting = proxy.holdBefore(statement -> statement.endsWith(") counted"));
    CompletableFuture<Status> status = CompletableFuture.supplyAsync(watcher::status);
    counting.awaitSprung();

    site.admin.apply(new Change.AddNode(site.blank(), null, 0), Throttle.NONE);
    counting.release();

    assertThat(status.join().nodes()).map(node -> node.size().rows()).containsExactly(10L);
    assertThat(watcher.status().nodes()).map(node -> node.size().rows()).containsExactly(10L, 0L);
  }
}
