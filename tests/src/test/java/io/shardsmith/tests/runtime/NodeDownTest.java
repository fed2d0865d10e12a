package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.runtime.Club.Plan;
import io.shardsmith.tests.runtime.Club.Visit;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.parallel.Execution;

/** Two nodes whose stored addresses are proxies. The catalog is the one that fails. */
@Execution(CONCURRENT)
class NodeDownTest {
  private Proxy catalog;
  private ClusterConfig config;
  private Club club;
  private long lostKey;
  private long otherKey;

  @BeforeEach
  void formCluster(Databases databases) {
    List<TestDatabase> nodes = databases.create(2);
    List<Proxy> proxies = nodes.stream().map(databases::proxy).toList();
    catalog = proxies.getFirst();
    config = ClusterConfig.ofUrls(Proxy.urls(proxies));
    club = databases.closeLater(ShardedClub.open(config));
    club.createSchema();
    club.plans().add(Plan.of(1, "Gold"));
    club.visits().addAll(LongStream.range(0, 20).mapToObj(key -> Visit.of(key, 1)).toList());
    String anyKey = "select min(member_id) from visit";
    lostKey = databases.oracle(nodes.getFirst()).list(Long.class, anyKey).getFirst();
    otherKey = databases.oracle(nodes.getLast()).list(Long.class, anyKey).getFirst();
  }

  @OnEachEngine
  void aNodeThatRefusesFailsOnlyItsOwnKeys(Databases databases) {
    catalog.takeDown();
    assertServesTheRest(club);
    Club started = databases.closeLater(ShardedClub.open(config));
    started.createSchema();
    assertServesTheRest(started);
    assertRecovers(club, started);
  }

  /** H2's driver cannot break a connection that waits. */
  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void aNodeThatHangsIsNoWorse(Databases databases) {
    assertThatThrownBy(() ->
            club.useTransaction(() -> {
              club.visits().extend(lostKey);
              catalog.hold();
              club.visits().extend(lostKey);
            }))
        .isInstanceOf(NodeUnavailableException.class);
    assertServesTheRest(club);
    Club started = databases.closeLater(ShardedClub.open(config));
    assertServesTheRest(started);
    assertRecovers(club, started);
  }

  private void assertServesTheRest(Club client) {
    assertThatThrownBy(() -> client.visits().of(lostKey))
        .isInstanceOf(NodeUnavailableException.class)
        .hasMessageContaining("node-1");
    Waits.until(() -> !client.health().getFirst().up());
    assertThatThrownBy(() -> client.visits().add(Visit.of(lostKey, 2)))
        .isInstanceOf(NodeUnavailableException.class)
        .hasMessageContaining("node-1");
    assertThatThrownBy(() -> client.visits().all()).isInstanceOf(NodeUnavailableException.class);
    assertThat(client.visits().reachable().missingNodes()).containsExactly("node-1");
    assertThat(client.visits().extend(otherKey)).isOne();
    assertThat(client.visits().planNames(otherKey)).containsExactly("Gold");
    assertThat(client.plans().get(1)).isPresent();
  }

  private void assertRecovers(Club... clients) {
    catalog.resume();
    for (Club client : clients) {
      Waits.until(() -> client.health().stream().allMatch(NodeHealth::up) && reads(client));
      assertThat(client.visits().of(lostKey)).containsExactly(Visit.of(lostKey, 1));
      assertThat(client.visits().all()).hasSize(20);
    }
  }

  private boolean reads(Club client) {
    try {
      return !client.visits().of(lostKey).isEmpty();
    } catch (NodeUnavailableException _) {
      return false;
    }
  }
}
