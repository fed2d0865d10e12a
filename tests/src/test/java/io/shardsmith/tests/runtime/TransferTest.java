package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.runtime.Club.Visit;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Leaves the nodes as a mover would that died between two steps of moving one key. */
class TransferTest extends ClubTest {
  private static final String HOLDER =
      " where group_name = 'member' and ? between first_token and last_token";

  private final UUID move = UUID.randomUUID();
  private Oracle source;
  private Oracle target;
  private Club client;
  private Visit moved;
  private Visit staying;
  private long token;
  private long lastToken;

  @BeforeEach
  void announceAndCopy(Databases databases) {
    source = cluster.inside(1);
    target = cluster.inside(2);
    moved = Visit.of(cluster.key(1, 0), 1);
    staying = Visit.of(cluster.key(1, 1), 1);
    club.visits().addAll(List.of(moved, staying));
    String ofKey = "select shardsmith_token from visit where member_id = ?";
    token = source.list(Long.class, ofKey, moved.memberId()).getFirst();
    lastToken =
        source
            .list(Long.class, "select last_token from shardsmith_range" + HOLDER, token)
            .getFirst();
    String insert = "insert into shardsmith_move values (?, 'member', ?, ?, 2, 3, ?, 0)";
    source.update(insert, move, token, token, "SENDING");
    target.update(insert, move, token, token, "RECEIVING");
    target.update("insert into visit values (?, 1, 30, 0, ?)", moved.memberId(), token);
    setOnBoth("moving = true");
    client = databases.closeLater(ShardedClub.open(cluster.config()));
  }

  @AfterEach
  void forgetTheMove() {
    for (Oracle node : List.of(source, target)) {
      node.update("delete from shardsmith_move");
      node.update("delete from shardsmith_range where first_token in (?, ?)", token, token + 1);
      node.update(
          "update shardsmith_range set last_token = ? where last_token = ?", lastToken, token - 1);
    }
    setOnBoth("moving = false");
    cluster.catchUp();
  }

  @OnEachEngine
  void statementsPassOverCopies() {
    assertThat(client.visits().all()).containsExactlyInAnyOrder(moved, staying);
    assertThat(client.visits().ofAll(List.of(moved.memberId(), cluster.key(2, 0))))
        .containsExactly(moved);
    assertThat(client.visits().scaleAll(2)).isEqualTo(2);
    assertThat(target.list(Integer.class, "select minutes from visit")).containsExactly(30);
  }

  @OnEachEngine
  void aTransactionOutlastsAFreezeOfAnotherKeyButNotOfItsOwn() {
    client.useTransaction(() -> {
      client.visits().extend(staying.memberId());
      advance("FROZEN");
      client.visits().extend(staying.memberId());
    });
    assertThat(client.visits().of(staying.memberId()).getFirst().minutes()).isEqualTo(32);
    advance("SENDING");
    assertThatThrownBy(() ->
            client.useTransaction(() -> {
              client.visits().extend(moved.memberId());
              advance("FROZEN");
            }))
        .isExactlyInstanceOf(RetryableException.class);
    assertThat(client.visits().of(moved.memberId())).containsExactly(moved);
  }

  @OnEachEngine
  void aClientFinishesAFlipAndRoutesItsTransactionsFirstCallAgain() {
    var runs = new AtomicInteger();
    client.useTransaction(() -> {
      runs.incrementAndGet();
      give();
      client.visits().extend(moved.memberId());
    });
    assertThat(runs).hasValue(1);
    assertThat(target.list(Integer.class, "select minutes from visit")).containsExactly(31);
    assertThat(source.list(Integer.class, "select minutes from visit")).containsOnly(30);
    assertThat(client.visits().all()).extracting(Visit::minutes).containsExactlyInAnyOrder(30, 31);
  }

  @OnEachEngine(Engine.H2)
  void noClientFinishesAFlipOntoACopyThatLacksTheSeal() {
    source.update("update shardsmith_move set seal = 7");
    give();
    assertThatThrownBy(() ->
            client.withDeadline(Duration.ofSeconds(1), () -> client.visits().of(moved.memberId())))
        .isInstanceOf(DeadlineExceededException.class);
    assertThat(target.list(String.class, "select stage from shardsmith_move"))
        .containsExactly("RECEIVING");

    target.update("update shardsmith_move set seal = 7");
    assertThat(client.visits().of(moved.memberId())).containsExactly(moved);
  }

  @OnEachEngine(Engine.H2)
  void aClientUndoesAFreezeThatLasts() {
    advance("FROZEN");
    Waits.until(
        () -> source.list(String.class, "select stage from shardsmith_move").contains("SENDING"));
  }

  private void give() {
    source.update("update shardsmith_range set last_token = ?" + HOLDER, token - 1, token);
    source.update("insert into shardsmith_range values ('member', ?, ?, 3)", token, token);
    source.update("insert into shardsmith_range values ('member', ?, ?, 2)", token + 1, lastToken);
    advance("GIVEN");
  }

  private void advance(String stage) {
    source.update("update shardsmith_move set stage = ?", stage);
    source.update("update shardsmith_node set lost_at = epoch + 1, epoch = epoch + 1");
  }

  private void setOnBoth(String state) {
    for (Oracle node : List.of(source, target)) {
      node.update("update shardsmith_node set epoch = epoch + 1, " + state);
    }
  }
}
