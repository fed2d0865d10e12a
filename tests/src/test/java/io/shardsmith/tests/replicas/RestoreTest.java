package io.shardsmith.tests.replicas;

import static io.shardsmith.admin.Finding.Kind.LOST_ROW;
import static io.shardsmith.admin.Finding.Kind.MISSING_RANGE;
import static io.shardsmith.admin.Finding.Kind.OUTDATED_RANGE;
import static io.shardsmith.admin.Finding.Kind.RESTORED_NODE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Repair;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.replicas.Board.Gauge;
import io.shardsmith.tests.replicas.Board.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class RestoreTest {
  private static final List<Long> IDS = LongStream.range(0, 40).boxed().toList();

  private List<TestDatabase> nodes;
  private List<Backup> backups;
  private List<Long> onCatalog;
  private long moved;
  private Board board;

  /** Backs up three nodes, and then moves one key from the catalog to node-2. */
  private void backUpAndMove(Databases databases) {
    nodes = databases.create(3);
    try (Board first = ShardedBoard.open(config())) {
      first.createSchema();
      first.gauges().addAll(IDS.stream().map(Gauge::of).toList());
      first.gauges().put(new Unit(1, "old"));
    }
    backups = nodes.stream().limit(2).map(node -> Backup.of(databases, node)).toList();
    onCatalog =
        databases.oracle(nodes.getFirst()).list(Long.class, "select id from gauge order by id");
    moved = onCatalog.getFirst();
    board = databases.closeLater(ShardedBoard.open(config()));
    try (Admin admin = Admin.open(config())) {
      admin.pin(TenantKey.of("gauge", moved), "node-2");
    }
    board.gauges().set(moved, 1);
    board.gauges().put(new Unit(1, "new"));
  }

  @OnEachEngine
  void aRestoredSourceAndThenTargetAreRefusedUntilRepaired(Databases databases) {
    backUpAndMove(databases);
    Board.Gauges gauges = board.gauges();

    backups.getFirst().restore();

    try (Board started = ShardedBoard.open(config());
        Admin admin = Admin.open(config())) {
      assertThat(started.gauges().exact(moved)).isEqualTo(1);
      assertThatThrownBy(() -> started.gauges().set(onCatalog.getLast(), 1))
          .hasMessageContaining("node-1 was restored from an older copy; run verify --repair");
      assertThat(admin.outages()).containsOnlyKeys("node-1");
      assertThat(admin.verify().counts()).containsOnlyKeys(RESTORED_NODE, OUTDATED_RANGE);

      assertThat(admin.repair())
          .satisfies(RestoreTest::isClean)
          .extracting(Repair::obstacles)
          .isEqualTo(List.of());
    }
    awaitService();
    assertThat(gauges.ids()).isEqualTo(IDS);
    assertThat(gauges.exact(moved)).isEqualTo(1);
    assertThat(databases.oracle(nodes.getFirst()).list(String.class, "select name from unit"))
        .containsExactly("new");
    assertThatThrownBy(() ->
            nodes
                .getFirst()
                .execute(
                    "insert into gauge values (-1, 'stray', 0, " + tokenOfMoved(databases) + ")"))
        .hasStackTraceContaining("not_owned");

    backups.getLast().restore();

    try (Admin admin = Admin.open(config())) {
      assertThat(admin.verify().counts()).containsKeys(RESTORED_NODE, MISSING_RANGE);
      Repair repair = admin.repair();
      isClean(repair);
      assertThat(repair.obstacles())
          .singleElement()
          .asString()
          .matches("gauge on node-2: .* are lost");
    }
    awaitService();
    assertThat(gauges.ids()).isEqualTo(IDS.stream().filter(id -> id != moved).toList());
    gauges.addAll(List.of(Gauge.of(moved)));
    assertThat(gauges.byLabel("gauge-" + moved)).contains(Gauge.of(moved));
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void whenBothEndsOfAMoveAreRestoredTheRowsStayWhereTheyWere(Databases databases) {
    backUpAndMove(databases);

    backups.forEach(Backup::restore);
    try (Admin admin = Admin.open(config())) {
      assertThat(admin.verify().counts()).containsExactly(Map.entry(RESTORED_NODE, 2L));
      isClean(admin.repair());
    }

    awaitService();
    assertThat(board.gauges().ids()).isEqualTo(IDS);
    assertThat(board.gauges().exact(moved)).isZero();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void theLostRowsThatAnIndexKnowsOfAreListed(Databases databases) {
    backUpAndMove(databases);
    try (Admin admin = Admin.open(config())) {
      admin.removeNode("node-3");
    }
    Oracle second = databases.oracle(nodes.get(1));
    var lost = new ArrayList<>(second.list(String.class, "select label from gauge"));

    backups.getLast().restore();
    lost.removeAll(databases.oracle(nodes.get(1)).list(String.class, "select label from gauge"));

    try (Admin admin = Admin.open(ClusterConfig.ofUrls(nodes.getFirst().url()))) {
      assertThat(admin.verify().findings())
          .filteredOn(finding -> finding.kind() == LOST_ROW)
          .map(finding -> finding.term().get("label"))
          .isNotEmpty()
          .isSubsetOf(lost);
      isClean(admin.repair());
    }
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void ofTwoRestoredNodesTheLaterKeepsTheRows(Databases databases) {
    backUpAndMove(databases);
    board.close();
    Backup later = Backup.of(databases, nodes.get(1));
    try (Admin admin = Admin.open(config())) {
      admin.pin(TenantKey.of("gauge", onCatalog.getLast()), "node-2");
    }

    later.restore();
    backups.getFirst().restore();
    try (Admin admin = Admin.open(config())) {
      assertThat(admin.replaceNode("node-2", nodes.get(1).url(), null).needsRepair()).isTrue();
      assertThat(admin.replaceNode("node-1", nodes.get(0).url(), null).needsRepair()).isTrue();
      isClean(admin.repair());
    }

    try (Board repaired = ShardedBoard.open(config())) {
      assertThat(repaired.gauges().ids()).isEqualTo(IDS);
      assertThat(repaired.gauges().exact(moved)).isEqualTo(1);
    }
  }

  private ClusterConfig config() {
    return ClusterConfig.ofUrls(Databases.urls(nodes)).withPoolSize(2);
  }

  private long tokenOfMoved(Databases databases) {
    return databases
        .oracle(backups.getFirst().copy())
        .list(Long.class, "select shardsmith_token from gauge where id = ?", moved)
        .getFirst();
  }

  /** The client that ran all along takes the nodes back by itself. */
  private void awaitService() {
    Waits.until(() -> {
      try {
        return !board.gauges().ids().isEmpty();
      } catch (ShardsmithException _) {
        return false;
      }
    });
  }

  private static void isClean(Repair repair) {
    assertThat(repair.remaining().findings()).isEmpty();
  }
}
