package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.transaction.Recovery;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.runtime.Club.Member;
import io.shardsmith.tests.runtime.Club.Visit;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;

class KeyChangeCrashTest extends ClubTest {

  @OnEachEngine
  void allRowsHaveOneKeyAndTheTermOneRowWhereverTheClientStops(Databases databases) {
    var recovery =
        new Recovery(databases.closeLater(new Cluster(cluster.config(), ShardedClub.MODEL)));
    Club rival =
        databases.closeLater(
            ShardedClub.open(cluster.config().withLockTimeout(Duration.ofMillis(50))));
    Member before = Member.of(cluster.key(0, 0), emailWithEntryOn(2));
    Member after = Member.of(cluster.key(1, 0), before.email());
    ClubCluster.Proxied mover = cluster.proxied(databases);
    var outcomes = new HashSet<Member>();
    boolean stopped = true;
    for (int step = 1; stopped; step++) {
      cluster.emptied();
      club.members().add(before);
      club.visits().add(Visit.of(before.id(), 1));
      Club.Members members = mover.club().members();
      var stop = new Stop(mover, step, () -> members.move(before, after.id()));
      stopped = stop.wasReached();

      assertCannotTake(rival, before.email());
      boolean dies = stopped && dies(databases.engine(), step);
      boolean acknowledged = dies ? stop.kill() : stop.resume();
      assertCannotTake(rival, before.email());
      Waits.until(() -> catchThrowable(recovery::runOnce) == null && nothingIsPrepared());

      Member found = club.members().byEmail(before.email()).orElseThrow();
      assertThat(found)
          .as("after step %d", step)
          .isIn(acknowledged ? List.of(after) : List.of(before, after));
      assertThat(club.members().all()).containsExactly(found);
      assertThat(club.members().byCity(found.city())).containsExactly(found);
      assertThat(club.visits().all()).containsExactly(Visit.of(found.id(), 1));
      if (dies) {
        outcomes.add(found);
        mover = cluster.proxied(databases);
      }
    }
    assertThat(outcomes).as("what deaths left").containsExactlyInAnyOrder(before, after);
  }

  /** Once before the commit, and at each of its steps. Otherwise the client goes on. */
  private boolean dies(Engine engine, int step) {
    boolean decided = cluster.inside(0).list(Long.class, "select id from member").isEmpty();
    // H2 needs a restart to roll back a dead client's branch.
    return step == 10 || decided || (engine != Engine.H2 && !nothingIsPrepared());
  }

  /** So that the old row, the new row and the entry are on three nodes. */
  private String emailWithEntryOn(int node) {
    String count = "select count(*) from " + ClubCluster.EMAIL_ENTRIES;
    for (int id = 0; ; id++) {
      club.members().add(Member.of(id, "e" + id));
      if (cluster.inside(node).list(Long.class, count).getFirst() > 0) {
        return "e" + id;
      }
    }
  }

  private void assertCannotTake(Club rival, String email) {
    Member taker = Member.of(cluster.key(2, 0), email);
    assertThatThrownBy(() ->
            rival.withDeadline(
                Duration.ofMillis(100),
                () -> {
                  rival.members().add(taker);
                  return taker;
                }))
        .isInstanceOfAny(
            DuplicateKeyException.class, RetryableException.class, DeadlineExceededException.class);
  }
}
