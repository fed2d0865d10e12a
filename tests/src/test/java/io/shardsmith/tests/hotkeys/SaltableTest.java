package io.shardsmith.tests.hotkeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Export;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.TypedKey;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.hotkeys.Forum.Remark;
import io.shardsmith.tests.hotkeys.Forum.Vote;
import io.shardsmith.tests.hotkeys.Forum.Votes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** What holds of a saltable entity's keys, whether they are salted or not. */
class SaltableTest {
  private static final long COLD = 1;
  private static final long SALTED = 2;
  private static final List<Long> POSTS = List.of(COLD, SALTED);

  @AutoClose
  private static final PerEngine<Site> SITE =
      new PerEngine<>(databases -> filled(new Site(databases, SaltableTest::saltWhileEmpty)));

  /** With no rows and no clients, the map can be redrawn without a move. */
  private static void saltWhileEmpty(ClusterConfig config) {
    try (Forum forum = ShardedForum.open(config)) {
      forum.createSchema();
    }
    try (var cluster = new AdminCluster(config, Progress.NONE)) {
      long first = TypedKey.read(cluster.readModel(), TenantKey.of("vote", SALTED)).token();
      List<Range<Integer>> quarters =
          IntStream.range(0, 4)
              .mapToObj(i -> new Range<>(first + 64L * i, first + 64L * i + 63, i + 1))
              .toList();
      cluster
          .nodes()
          .forEach(node -> node.use(session -> MapStore.assign(session, "vote", quarters)));
    }
  }

  private static Site filled(Site site) {
    for (long post : POSTS) {
      List<Vote> rows =
          LongStream.range(0, 40)
              .mapToObj(n -> new Vote(post, n, (int) (n % 5), n < 4 ? post + "/" + n : null))
              .toList();
      site.write(votes -> votes.addAll(rows));
      for (long voter = 0; voter < 8; voter++) {
        var remark = new Remark(post, voter, 1, "remark " + voter);
        site.write(votes -> votes.add(remark));
      }
    }
    return site;
  }

  @OnEachEngine
  void readsAndWritesByTheKeyAloneEqualTheOracles(Engine engine) {
    Site site = SITE.on(engine);
    for (long post : POSTS) {
      site.assertReadsEqualTheOracles(post);
      site.write(votes -> votes.cast(post, 100, 1));
      site.write(votes -> votes.put(new Vote(post, 100, 0, null)));
      site.same(votes -> votes.lift(post));
      site.assertReadsEqualTheOracles(post);
    }
    site.assertReadsEqualTheOracles(-1);
    try (Admin admin = Admin.open(site.config)) {
      assertThat(admin.verify().findings()).isEmpty();
    }
  }

  @OnEachEngine
  void onlyASaltedKeyIsReadFromSeveralNodes(Engine engine) {
    Site site = SITE.on(engine);
    site.forum.votes().tally(COLD);
    assertThat(site.visited()).hasSize(1);
    site.forum.votes().tally(SALTED);
    assertThat(site.visited()).hasSize(4);
    site.forum.votes().lock(SALTED, 1);
    assertThat(site.visited()).hasSize(1);
  }

  @OnEachEngine
  void anExportHasTheRowsOfEverySubKey(Engine engine, @TempDir Path folder) {
    Site site = SITE.on(engine);
    try (Admin admin = Admin.open(site.config)) {
      Export export =
          admin.export(TenantKey.of("vote", SALTED), Export.Format.JSONL, folder.resolve("rows"));
      assertThat(export.rows()).containsEntry("vote", site.whole.count(SALTED));
    }
  }

  @OnEachEngine
  void aGlobalIndexLeadsToTheRowsSubKey(Engine engine) {
    Site site = SITE.on(engine);
    for (long post : POSTS) {
      LongStream.range(0, 5).forEach(n -> site.same(votes -> votes.byReceipt(post + "/" + n)));
      assertThatThrownBy(() -> site.forum.votes().add(new Vote(post, 200, 1, post + "/0")))
          .isInstanceOf(DuplicateKeyException.class);
    }
  }

  @OnEachEngine
  void aTransactionBindsToAKeyAndASubKey(Engine engine) {
    Site site = SITE.on(engine);
    Forum forum = site.forum;
    Votes votes = forum.votes();
    for (long post : POSTS) {
      var remark = new Remark(post, 9, 1, "in a transaction");
      forum.useTransaction(() -> {
        votes.put(votes.lock(post, 9).orElseThrow());
        votes.add(remark);
      });
      site.whole.add(remark);

      assertThatThrownBy(() ->
              forum.useTransaction(() -> {
                votes.cast(post, 300, 1);
                votes.cast(post, 301, 1);
              }))
          .isInstanceOf(CrossShardException.class);
      assertThatThrownBy(() -> forum.inTransaction(() -> votes.count(post)))
          .isInstanceOf(CrossShardException.class)
          .hasMessageContaining("every sub-key");
      site.same(it -> it.praise(post));
      site.same(it -> it.count(post));
    }
  }
}
