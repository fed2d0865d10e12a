package io.shardsmith.tests.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.queries.Forum.Order;
import io.shardsmith.tests.queries.Forum.User;
import java.util.List;
import java.util.stream.LongStream;

/** What the planner makes of a statement runs, and means what the user wrote. */
class RewrittenSqlTest {
  private static final List<Long> KEYS = LongStream.rangeClosed(1, 8).boxed().toList();

  @OnEachEngine
  void writesKeepTheGlobalIndex(Databases databases) {
    Forum.Users users = open(databases, databases.create(3)).users();
    KEYS.forEach(key -> assertThat(users.add(key, "u" + key)).isOne());
    assertThat(users.addTwo(9, "a", "b")).containsExactlyInAnyOrder("a", "b");
    assertThat(users.byEmail("b")).contains(new User(9, 2, "b", 0));
    KEYS.forEach(key ->
        assertThatThrownBy(() -> users.add(100 + key, "u1"))
            .isInstanceOf(DuplicateKeyException.class));

    assertThat(users.rename("u1", "first", 5)).isOne();
    assertThat(users.rename("u1", "again", 5)).isZero();
    assertThat(users.byEmail("first")).contains(new User(1, 1, "first", 5));
    assertThatThrownBy(() -> users.rename("u2", "first", 1))
        .isInstanceOf(DuplicateKeyException.class);
    assertThat(users.byEmail("u2")).contains(new User(2, 1, "u2", 0));
    assertThat(users.add(10, "u1")).isOne();

    assertThat(users.shout(List.of(3L, 4L, 5L, 9L, 99L), 1)).isEqualTo(4);
    assertThat(users.byEmail("U4")).contains(new User(4, 1, "U4", 0));
    assertThat(users.remove(9)).containsExactlyInAnyOrder("A", "b");
    assertThat(users.add(11, "b")).isOne();

    assertThat(users.copyAll()).isEqualTo(10);
    assertThat(users.byEmail("old.u7")).contains(new User(7, 11, "old.u7", 0));
  }

  @OnEachEngine
  void namesTextAndTokensSurvive(Databases databases) {
    List<TestDatabase> nodes = databases.create(3);
    Forum.Orders orders = open(databases, nodes).orders();
    KEYS.forEach(key -> orders.add(key, 1, "g" + key));
    orders.addForLiteralKey();

    assertThat(orders.addNext()).isEqualTo(9);
    assertThat(orders.of(-7))
        .containsExactly(new Order(-7, 1, "literal"), new Order(-7, 2, "next"));
    assertThat(orders.text(3)).isEqualTo("$1 % ? :x -- /* \\ it'sg3");
    assertThat(orders.countOf(List.of())).isZero();
    assertThat(orders.countExcept(List.of())).isEqualTo(18);
    assertThat(orders.countOf(LongStream.range(0, 100_000).boxed().toList())).isEqualTo(16);

    String table = nodes.getFirst().url().contains("postgresql") ? "\"order\"" : "`order`";
    String distinctTokens = "select count(distinct shardsmith_token) from " + table;
    assertThat(nodes.stream().map(node -> databases.oracle(node).list(Long.class, distinctTokens)))
        .satisfies(
            counts -> assertThat(counts.stream().mapToLong(List::getFirst).sum()).isEqualTo(9));
  }

  private static Forum open(Databases databases, List<TestDatabase> nodes) {
    Forum forum =
        databases.closeLater(ShardedForum.open(ClusterConfig.ofUrls(Databases.urls(nodes))));
    forum.createSchema();
    return forum;
  }
}
