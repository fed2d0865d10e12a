package io.shardsmith.tests.queries;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.queries.Board.Notice;
import java.time.Instant;
import java.util.List;

class ReplicatedValuesTest {
  @OnEachEngine
  void clocksDefaultsAndLimitsGiveEveryCopyTheSameRows(Databases databases) {
    List<TestDatabase> nodes = databases.create(3);
    Board board =
        databases.closeLater(ShardedBoard.open(ClusterConfig.ofUrls(Databases.urls(nodes))));
    board.createSchema();
    Board.Notices notices = board.notices();
    List<Oracle> copies = nodes.stream().map(databases::oracle).toList();

    notices.add(new Notice(1, 0.1f, null));
    notices.putAll(List.of(new Notice(1, 0.2f, null), new Notice(2, 0.3f, null)));
    Instant seen = notices.post(3);
    assertThat(copies.getLast().list(Instant.class, "select seen from notice where id = 3"))
        .containsExactly(seen);
    assertThat(notices.copyAll()).isEqualTo(3);
    assertSame(copies, 6);

    assertThat(notices.see(2)).isEqualTo(4);
    assertThat(notices.see(999)).isZero();
    assertSame(copies, 6);

    assertThat(notices.dropTwo(2)).isEqualTo(2);
    assertSame(copies, 4);
  }

  private static void assertSame(List<Oracle> copies, int rows) {
    String all =
        "select id, weight, seen, created from notice where created is not null order by id";
    assertThat(copies.getFirst().rows(all)).hasSize(rows);
    copies.forEach(copy -> assertThat(copy.rows(all)).isEqualTo(copies.getFirst().rows(all)));
  }
}
