package io.shardsmith.tests.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Finding;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.Migrations;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.SchemaVersions;
import io.shardsmith.admin.SchemaVersions.OfNode;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Models;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Flyway migrations on several nodes, and the deploys that they prepare. */
@Execution(ExecutionMode.CONCURRENT)
class MigrateTest {
  private static final Path NEW_MODEL = Models.fileOf(NewGym.class);

  private record Site(ClusterConfig config, List<Oracle> nodes, Admin admin) {
    static Site create(Databases databases, int size) {
      List<TestDatabase> nodes = databases.create(size);
      var config = ClusterConfig.ofUrls(Databases.urls(nodes)).withPoolSize(2);
      try (Gym gym = ShardedGym.open(config)) {
        gym.createSchema();
      }
      return new Site(
          config,
          nodes.stream().map(databases::oracle).toList(),
          databases.closeLater(Admin.open(config)));
    }
  }

  /** H2 rebuilds a table to add a column, and a statement that meets that fails. */
  @OnEachEngine
  void bothVersionsRunThroughADeploy(Databases databases, Engine engine, @TempDir Path folder) {
    Site site = Site.create(databases, 2);
    Gym old = databases.closeLater(ShardedGym.open(site.config()));
    assertThatThrownBy(() -> ShardedNewGym.open(site.config()))
        .hasMessageContaining("by_email is not built");
    Models.write(
        folder,
        "V1__tiers.sql",
        """
        \uFEFFalter table member add column tier int default 0 not null;\r
        alter table course add column seats int;\r
        """);
    Models.write(
        folder,
        "V2__visits.sql",
        """
        create table visit (member_id bigint not null, number int not null,
          shardsmith_token bigint not null, primary key (member_id, number),
          foreign key (member_id) references member (id));
        """);
    Migrations migrations = Migrations.in(folder).withModel(NEW_MODEL);
    if (engine == Engine.H2) {
      site.admin().migrate(migrations);
    }
    NewGym fresh;
    int oldWrites;
    try (var olderClient = new Writer(n -> useOld(old, engine, n))) {
      olderClient.awaitMore(20);

      SchemaVersions versions = site.admin().migrate(migrations);

      assertThat(versions.nodes()).extracting(OfNode::version).containsExactly("2", "2");
      assertThat(versions.building()).containsExactly("by_email");
      fresh = databases.closeLater(ShardedNewGym.open(site.config()));
      ShardedGym.open(site.config()).close();
      try (var newerClient = new Writer(n -> useNew(fresh, n))) {
        newerClient.awaitMore(10);
        olderClient.awaitMore(10);
      }
      old.rows().save(new Gym.Member(-1, "saved by the old"));
      old.rows().saveCourse(new Gym.Course(2, "retitled"));
      assertThat(fresh.rows().byEmail("saved by the old")).map(NewGym.Member::tier).hasValue(3);
      assertThat(fresh.rows().course(2)).isEqualTo(new NewGym.Course(2, "retitled", 12));
      oldWrites = olderClient.writes();
    }
    old.close();
    try (var newerClient = new Writer(n -> useNew(fresh, 1_000_000 + n))) {
      assertThat(site.admin().resumeIndexes(OlderClients.ALLOW_IF_RUNNING))
          .extracting(IndexBuild::outcome)
          .containsOnly(IndexBuild.Outcome.READY);
      newerClient.awaitMore(10);
    }

    assertThat(fresh.rows().byEmail("old" + (oldWrites - 1))).isPresent();
    assertThat(site.admin().verify().findings())
        .as("all but the entry of a term that the old version changed")
        .allMatch(finding -> finding.kind() == Finding.Kind.STALE_ENTRY);
    assertThat(site.admin().status().tables()).hasSize(4);
    Models.write(
        folder, "V3__fold.sql", "-- where\nUPDATE member m SET tier = (1), \"email\" = 'x';");
    assertThatThrownBy(() -> site.admin().migrate(migrations))
        .hasMessageContaining("V3__fold.sql assigns member.email, which global index by_email");
    Models.write(
        folder,
        "V3__fold.sql",
        "update member set tier = case when email = 'a' then 1 else 0 end where id = 1");
    assertThat(site.admin().migrate(migrations).isCurrent()).isTrue();
  }

  /**
   * A transaction is not repeated unasked, so it shows whatever disturbs a client. PostgreSQL fails
   * one on each connection that has prepared a statement on a column whose collation changes.
   */
  private static void useOld(Gym gym, Engine engine, int n) {
    int retries = engine == Engine.POSTGRESQL ? 4 : 0;
    gym.useTransaction(
        TransactionOptions.DEFAULTS.withRetries(retries),
        () -> {
          gym.rows().add(new Gym.Member(n, "old" + n));
          assertThat(gym.rows().get(n).email()).isEqualTo("old" + n);
        });
    gym.rows().saveCourse(new Gym.Course(1, "yoga" + n));
    assertThat(gym.rows().course(1).title()).isEqualTo("yoga" + n);
  }

  private static void useNew(NewGym gym, int n) {
    long id = -1L - n;
    gym.useTransaction(() -> {
      gym.rows().add(new NewGym.Member(id, "new" + n, 3));
      gym.rows().addVisit(new NewGym.Visit(id, 1));
    });
    gym.rows().addLocker(new NewGym.Locker(n, id));
    gym.rows().saveCourse(new NewGym.Course(2, "judo", 12));
    assertThat(gym.rows().byEmail("new" + n)).isPresent();
    assertThat(gym.rows().lockersOf(id)).hasSize(1);
  }

  @OnEachEngine
  void goesOnAfterAFailureHalfway(Databases databases, Engine engine, @TempDir Path folder) {
    Site site = Site.create(databases, 3);
    Admin admin = site.admin();
    Migrations migrations = Migrations.in(folder);
    Models.write(folder, "V1__first.sql", "create table one (n int);");
    Models.write(folder, "V2__second.sql", "\ncreate table two (n int);");
    Oracle second = site.nodes().get(1);
    second.update("create table two (n int)");
    assertThat(admin.schemaVersions(migrations).nodes())
        .containsOnlyOnce(new OfNode("node-1", null, 0, 2));

    SchemaVersions stopped = admin.migrate(migrations);

    assertThat(stopped.nodes())
        .containsExactly(
            new OfNode("node-1", "2", 2, 0),
            new OfNode("node-2", "1", 1, 1),
            new OfNode("node-3", null, 0, 2));
    assertThat(stopped.failure().toString())
        .contains("node-2", "V2__second.sql", "at line 2", "already exists", "partial=false");
    second.update("drop table two");
    assertThat(admin.migrate(migrations).nodes())
        .extracting(OfNode::applied)
        .containsExactly(0, 1, 2);

    Models.write(
        folder,
        "V3__two_steps.sql",
        "create table if not exists three (n int);\ncreate unique index once on one (n);");
    second.update("insert into one values (424242), (424242)");
    SchemaVersions halfway = admin.migrate(migrations);
    assertThat(halfway.failure().reason()).contains("unique").doesNotContain("424242");
    second.update("delete from one");
    boolean partial = engine != Engine.POSTGRESQL;
    assertThat(halfway.failure().partial()).isEqualTo(partial);
    assertThat(admin.migrate(migrations).isCurrent()).isEqualTo(!partial);
    assertThat(admin.migrate(migrations.retryingFailed()).nodes())
        .extracting(OfNode::version)
        .containsExactly("3", "3", "3");

    Models.write(folder, "V1__first.sql", "create table edited (n int);");
    assertThatThrownBy(() -> admin.migrate(migrations)).hasMessageContaining("checksum mismatch");
    Models.write(folder, "V4_one_underscore.sql", "create table four (n int);");
    assertThatThrownBy(() -> admin.migrate(migrations)).hasMessageContaining("V4_one_underscore");
    assertThatThrownBy(admin::detach).hasMessageContaining("3 nodes; run remove-node");
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void neverOverlapsAMove(Databases databases, @TempDir Path folder) {
    Site site = Site.create(databases, 2);
    Models.write(folder, "V1__tiers.sql", "alter table member add column tier int;");
    var waiting = new CountDownLatch(1);
    Admin migrator =
        databases.closeLater(Admin.open(site.config(), (_, _, _) -> waiting.countDown()));
    var migration = new CompletableFuture<Future<SchemaVersions>>();
    Progress crashInTheMove =
        (_, _, _) -> {
          if (!migration.isDone()
              && !site.nodes().getLast().rows("select 1 from shardsmith_move").isEmpty()) {
            var task = new FutureTask<>(() -> migrator.migrate(Migrations.in(folder)));
            migration.complete(task);
            Thread.ofPlatform().start(task);
            Waits.until(() -> waiting.getCount() == 0);
            assertThatThrownBy(() -> task.get(500, TimeUnit.MILLISECONDS))
                .isInstanceOf(TimeoutException.class);
            throw new IllegalStateException("crash");
          }
        };
    try (Admin mover = Admin.open(site.config(), crashInTheMove)) {
      assertThatThrownBy(() -> mover.removeNode("node-2")).hasMessageContaining("crash");
    }

    assertThatThrownBy(() -> migration.join().get()).hasMessageContaining("is not finished");
    site.admin().abortMoves();
    assertThat(migrator.migrate(Migrations.in(folder)).isCurrent()).isTrue();
  }

  /** The scripts are refused unread by the database, so any dialect's will do. */
  @OnEachEngine(Engine.H2)
  void refusesAScriptThatWouldLeaveAnIndexWrong(Databases databases, @TempDir Path folder) {
    var config = ClusterConfig.ofUrls(databases.create().url());
    try (Desk desk = ShardedDesk.open(config)) {
      desk.createSchema();
    }
    Admin admin = databases.closeLater(Admin.open(config));
    Map.of(
            "update account set (motto, email) = ('a', 'b')", "assigns account.email",
            "update account set motto = plan is distinct from 'a', email = 'b'",
                "assigns account.email",
            "update plan p join account a on a.plan = p.code set a.email = 'b'",
                "assigns account.email",
            "merge into note using plan on true when matched then update set account_id = 1",
                "assigns note.account_id",
            "DELETE\nFROM \"ticket\" where id = 1", "removes rows of ticket",
            "truncate table note, ticket", "removes rows of ticket",
            "truncate account cascade", "removes rows of ticket",
            "merge into ticket using plan on true when matched then delete",
                "removes rows of ticket")
        .forEach((script, problem) -> {
          Models.write(folder, "V1__rows.sql", script);
          assertThatThrownBy(() -> admin.migrate(Migrations.in(folder)), script)
              .hasMessageContaining(problem);
        });

    Models.write(
        folder,
        "V1__rows.sql",
        """
        delete from note where ticket_id in (select id from ticket); -- delete from ticket
        update ticket set minutes = truncate(1.5, 0) where topic = 'update ticket set topic = 1';
        create table mine (a bigint, b int,
          foreign key (a, b) references ticket (account_id, id) on delete set null on update set null);
        """);
    assertThat(admin.migrate(Migrations.in(folder)).failure()).isNull();
  }

  @OnEachEngine
  void startUpNamesTheNodeThatDrifted(Databases databases, @TempDir Path folder) {
    Site site = Site.create(databases, 2);
    site.nodes().get(1).update("alter table member add column badge int not null");
    site.nodes().get(0).update("alter table course drop column title");

    assertThatThrownBy(() -> ShardedGym.open(site.config()))
        .hasMessageContaining(
            "member.badge is not in the model, and needs a value in every insert on node-2")
        .hasMessageContaining("course.title is missing on node-1");
    Models.write(folder, "V1__nothing.sql", "create table unrelated (n int);");
    assertThatThrownBy(() -> site.admin().migrate(Migrations.in(folder).withModel(NEW_MODEL)))
        .hasMessageContaining("member.tier is missing on node-1, node-2");
  }
}
