package io.shardsmith.tests.repositories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.repositories.Forum.*;
import java.math.BigDecimal;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/**
 * Each test has a site of its own: a board, two topics, a chain of three posts and a single one.
 */
class KeyChangeTest {
  private static final int MOST_ROWS = 10;
  private static final AtomicLong FIRST_IDS = new AtomicLong();

  @AutoClose static final PerEngine<Forum> FORUMS = new PerEngine<>(KeyChangeTest::open);

  private final long id = FIRST_IDS.addAndGet(100);
  private final Site site = new Site("site" + id);
  private final Board board = new Board(site, 0, "board" + id);
  private final Topic topic = new Topic(site, 0, 1, "title" + id, null, 0);
  private Forum forum;
  private Rows rows;

  @BeforeEach
  void load(Engine engine) {
    forum = FORUMS.on(engine);
    rows = forum.rows();
    rows.add(board);
    rows.add(new Pin(site, 0, 1));
    rows.add(topic);
    rows.add(new Topic(site, 0, 2, "other" + id, null, 0));
    // Replies have smaller ids than their parents, and belong to the topic only through them.
    rows.add(post(0, id + 3, 1L, null));
    rows.add(post(0, id + 2, null, id + 3));
    rows.add(post(0, id + 1, null, id + 2));
    rows.add(post(0, id + 4, 2L, null));
  }

  @OnEachEngine
  void aRootTakesEveryRowOfItsKeyAndItsIndexEntries() throws InterruptedException {
    Board current = board;
    // So many keys that some share a node with the last, and some do not. One is the same twice.
    for (int number : new int[] {1, 2, 3, 3, 4, 5, 6}) {
      current = rows.renumber(current, site, number);

      assertThat(current).isEqualTo(new Board(site, number, board.slug()));
      assertThat(rows.board(board.slug())).contains(current);
      assertThat(rows.pins(site, number)).hasSize(1);
      assertThat(rows.topics(site, number)).hasSize(2);
      assertThat(rows.post(id + 2)).contains(post(number, id + 2, null, id + 3));
      assertThat(rows.postsBy("author" + id)).hasSize(4).allMatch(post -> post.board() == number);
    }

    assertThat(rows.pins(site, 0)).isEmpty();
    assertThatThrownBy(() -> rows.add(board)).isInstanceOf(DuplicateKeyException.class);
    while (!rows.topicsTitled(topic.title())
        .equals(List.of(new Topic(site, 6, 1, topic.title(), null, 0)))) {
      Thread.sleep(10);
    }
  }

  @OnEachEngine
  void aChildTakesWhatRefersToIt() {
    rows.add(new Board(site, 1, "second" + id));

    rows.transfer(topic, site, 1);

    assertThat(rows.topics(site, 1)).extracting(Topic::id).containsExactly(1L);
    assertThat(rows.posts(site, 1)).containsExactly(id + 1, id + 2, id + 3);
    assertThat(rows.topics(site, 0)).extracting(Topic::id).containsExactly(2L);
    assertThat(rows.posts(site, 0)).containsExactly(id + 4);
    assertThat(rows.pins(site, 0)).hasSize(1);
  }

  @OnEachEngine
  void aFailureChangesNothing() {
    rows.add(new Board(site, 1, "second" + id));

    assertFails(() -> rows.renumber(board, site, 1), DuplicateKeyException.class);
    assertFails(() -> rows.transfer(topic, site, 9), DatabaseException.class);
    assertFails(() -> rows.transfer(topic, site, null), InvalidValueException.class);
    assertFails(() -> rows.renumber(new Board(site, 8, "none"), site, 9), StaleRowException.class);
    assertFails(
        () -> forum.useTransaction(() -> rows.transfer(topic, site, 1)), CrossShardException.class);

    Topic answered = rows.save(new Topic(site, 0, 1, topic.title(), id + 1, 0));
    assertFails(() -> rows.transfer(topic, site, 1), StaleRowException.class);
    assertFails(() -> rows.transfer(answered, site, 1), InvalidValueException.class);

    rows.add(new Pin(site, 0, 2));
    rows.add(new Pin(site, 0, 3));
    rows.add(new Pin(site, 0, 4));
    assertFails(() -> rows.renumber(board, site, 9), LimitExceededException.class);
  }

  @OnEachEngine
  void aColumnThatTheModelLacksIsNotLost() {
    alterPins("add column note integer");
    try {
      assertFails(() -> rows.renumber(board, site, 9), ClusterException.class);
    } finally {
      alterPins("drop column note");
    }
  }

  private void assertFails(Runnable change, Class<? extends ShardsmithException> expected) {
    assertThatThrownBy(change::run).isInstanceOf(expected).hasMessageStartingWith("Rows.");
    assertThat(rows.board(board.slug())).contains(board);
    assertThat(rows.postsBy("author" + id)).hasSize(4).allMatch(post -> post.board() == 0);
    assertThat(rows.topics(site, 9)).isEmpty();
  }

  private void alterPins(String alteration) {
    forum.onEachNode((_, connection) -> {
      try (Statement statement = connection.createStatement()) {
        return statement.execute("alter table pin " + alteration);
      }
    });
  }

  private Post post(int board, long postId, @Nullable Long topicId, @Nullable Long replyTo) {
    return new Post(site, board, postId, topicId, replyTo, "author" + id, new BigDecimal("1.50"));
  }

  private static Forum open(Databases databases) {
    ClusterConfig config = ClusterConfig.ofUrls(databases.createUrls(3)).withPoolSize(3);
    Forum forum = databases.closeLater(ShardedForum.open(config.withGatherLimit(MOST_ROWS)));
    forum.createSchema();
    return forum;
  }
}
