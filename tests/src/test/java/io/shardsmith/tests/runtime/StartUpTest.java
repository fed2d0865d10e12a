package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.runtime.Club.Member;
import io.shardsmith.tests.runtime.Club.Visit;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.assertj.core.api.AbstractThrowableAssert;
import org.h2.jdbcx.JdbcConnectionPool;
import org.h2.jdbcx.JdbcDataSource;

class StartUpTest extends ClubTest {
  @OnEachEngine
  void urlsInAnotherOrderOrOneAloneFindTheSameData() {
    List<Visit> visits = LongStream.range(0, 20).mapToObj(key -> Visit.of(key, 1)).toList();
    club.visits().addAll(visits);

    for (List<TestDatabase> given :
        List.of(cluster.nodes.reversed(), cluster.nodes.subList(1, 2))) {
      try (Club other = ShardedClub.open(ClusterConfig.ofUrls(Databases.urls(given)))) {
        other.createSchema();
        assertThat(other.nodes()).containsExactly("node-1", "node-2", "node-3");
        visits.forEach(
            visit -> assertThat(other.visits().of(visit.memberId())).containsExactly(visit));
      }
    }
  }

  @OnEachEngine
  void clientsThatStartTogetherFormOneCluster(Databases databases) {
    List<TestDatabase> nodes = databases.create(2);

    Stream.of(nodes, nodes.reversed(), nodes)
        .map(order ->
            databases.closeLater(ShardedClub.open(ClusterConfig.ofUrls(Databases.urls(order)))))
        .toList()
        .stream()
        .map(client ->
            inBackground(() -> {
              client.createSchema();
              client.members().put(Member.of(1, null));
            }))
        .toList()
        .forEach(CompletableFuture::join);

    try (Club later = ShardedClub.open(ClusterConfig.ofUrls(nodes.getFirst().url()))) {
      assertThat(later.members().all()).hasSize(1);
    }
  }

  @OnEachEngine
  void anInterruptedCreationIsFinishedByTheNext(Databases databases) {
    List<Proxy> proxies = databases.create(2).stream().map(databases::proxy).toList();
    Club client = databases.closeLater(ShardedClub.open(ClusterConfig.ofUrls(Proxy.urls(proxies))));

    for (String step :
        List.of("shardsmith_marker", "into shardsmith_member", "visit", "into shardsmith_range")) {
      Trap cut = proxies.getLast().cutAfter(sql -> sql.contains(step));
      assertThatThrownBy(client::createSchema).isInstanceOf(DatabaseException.class);
      assertThat(cut.isSprung()).isTrue();
    }
    assertThatThrownBy(() -> client.members().get(1)).hasMessageContaining("call createSchema()");
    client.createSchema();

    client
        .members()
        .addAll(LongStream.range(0, 10).mapToObj(id -> Member.of(id, "e" + id)).toList());
    assertThat(client.members().byCity("Oslo")).hasSize(10);
  }

  @OnEachEngine
  void aNewTableJoinsACluster(Databases databases) {
    var later = databases.closeLater(ShardedNewTable.open(cluster.config()));
    var locker = new OtherModels.NewTable.Locker(1);

    later.createSchema();
    later.lockers().add(locker);

    assertThat(later.lockers().get(1)).contains(locker);
    assertThat(club.members().all()).isEmpty();
  }

  @OnEachEngine
  void refusesDatabasesThatAreNotOneCluster(Databases databases) {
    String member = cluster.nodes.getFirst().url();
    TestDatabase other = databases.create();
    String alias = databases.proxy(other).url();

    refusalOf(member, member).hasMessageContaining("URL 1 and URL 2 are the same database");
    refusalOf(other.url(), alias).hasMessageContaining("are the same database");
    refusalOf(member, other.url()).hasMessageContainingAll("URL 2", "is not a member");
    databases.closeLater(ShardedClub.open(ClusterConfig.ofUrls(other.url()))).createSchema();
    refusalOf(member, other.url()).hasMessageContainingAll("URL 2", "belongs to another cluster");
  }

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void refusesMixedDialects() {
    refusalOf(cluster.nodes.getFirst().url(), "jdbc:h2:mem:mixed")
        .hasMessageContainingAll("mixed dialects", "URL 2 is H2");
  }

  @OnEachEngine(Engine.H2)
  void refusesACopyWhoseMapPointsAtTheOriginal(Databases databases) {
    TestDatabase copy = databases.create();
    cluster.inside(0).list(String.class, "script nopasswords").stream()
        .filter(statement -> !statement.startsWith("CREATE USER"))
        .forEach(copy::execute);

    refusalOf(copy.url()).hasMessageContainingAll("node-1", "one of the two is a copy");
  }

  @OnEachEngine
  void refusesRowsThatItDidNotPlace(Databases databases) {
    TestDatabase inUse = databases.create();
    inUse.execute("create table visit (id integer)", "insert into visit values (1)");

    refusalOf(inUse.url()).hasMessageContaining("already has rows in table visit");
    assertThatThrownBy(() -> inUse.execute("select * from shardsmith_node")).isNotNull();
  }

  @OnEachEngine
  void refusesAModelThatContradictsTheData() {
    assertThatThrownBy(() -> ShardedMovedKey.open(cluster.config()))
        .isInstanceOf(ClusterException.class)
        .hasMessageContainingAll("table visit is sharded by (member_id", "sharded by (id");
    assertThatThrownBy(() -> ShardedNoIndexes.open(cluster.config()))
        .isInstanceOf(ClusterException.class)
        .hasMessageContaining("global index member_by_email");
  }

  @OnEachEngine
  void refusesASchemaThatWouldBreakAQuery(Databases databases, Engine engine) {
    TestDatabase node = databases.create();
    databases.closeLater(ShardedClub.open(ClusterConfig.ofUrls(node.url()))).createSchema();
    node.execute("alter table visit add column harmless integer");
    ShardedClub.open(ClusterConfig.ofUrls(node.url())).close();

    node.execute(
        "alter table visit drop column minutes",
        "alter table member add column needed integer not null",
        "create unique index one_id on visit (id)",
        engine == Engine.MARIADB
            ? "alter table plan modify price decimal(8, 1) not null"
            : "alter table plan alter column price set data type numeric(8, 1)",
        "drop index member_by_email" + (engine == Engine.MARIADB ? " on member" : ""));

    refusalOf(node.url())
        .hasMessageContainingAll(
            "column visit.minutes is missing on node-1",
            "column member.needed is not in the model",
            "unique index one_id of visit lacks the shard key",
            "column plan.price would round",
            "lacks the unique index member_by_email");
  }

  @OnEachEngine
  void usesTheCallersOwnPoolsWhateverTheirDefaults(Databases databases) {
    var pools = new ArrayList<HikariDataSource>();
    for (TestDatabase node : cluster.nodes) {
      var pool = databases.closeLater(new HikariDataSource());
      pool.setJdbcUrl(node.url());
      pool.setMaximumPoolSize(1);
      pool.setAutoCommit(false);
      pool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
      pools.add(pool);
    }

    try (Club own =
        ShardedClub.open(
            ClusterConfig.ofDataSources(pools.toArray(DataSource[]::new)).withPoolSize(2))) {
      own.members().add(Member.of(1, "e"));
      own.visits().add(Visit.of(1, 1));
      own.useTransaction(() -> {
        assertThat(own.visits().of(1)).hasSize(1);
        club.visits().add(Visit.of(1, 2));
        assertThat(own.visits().of(1)).as("read committed").hasSize(2);
      });
    }

    assertThat(club.members().byEmail("e")).isPresent();
    assertThat(pools).noneMatch(HikariDataSource::isClosed);
    assertThatThrownBy(() -> ShardedClub.open(ClusterConfig.ofDataSources(pools.getFirst())))
        .hasMessageContaining("no DataSource was given for node-");
  }

  @OnEachEngine(Engine.H2)
  void anotherKindOfPoolLendsOneConnectionToUpkeep(Databases databases) {
    var pools = new ArrayList<JdbcConnectionPool>();
    for (TestDatabase node : cluster.nodes) {
      var source = new JdbcDataSource();
      source.setURL(node.url());
      JdbcConnectionPool pool = JdbcConnectionPool.create(source);
      pool.setMaxConnections(2);
      databases.closeLater((AutoCloseable) pool::dispose);
      pools.add(pool);
    }

    try (Club own =
        ShardedClub.open(
            ClusterConfig.ofDataSources(pools.toArray(DataSource[]::new)).withPoolSize(2))) {
      LongStream.range(0, 20)
          .mapToObj(id -> inBackground(() -> own.members().add(Member.of(id, "e" + id))))
          .toList()
          .forEach(CompletableFuture::join);
    }

    assertThat(club.members().byCity("Oslo")).hasSize(20);
    Waits.until(() -> pools.stream().allMatch(pool -> pool.getActiveConnections() == 0));
  }

  @OnEachEngine(Engine.MARIADB)
  void refusesASessionThatWouldMisreadOrCut(Databases databases) {
    String url = cluster.nodes.getFirst().url();
    Map.of(
            "set sql_mode = 'STRICT_ALL_TABLES'", "misread the SQL of [Notes.shout]",
            "set sql_mode = ''", "would cut values",
            "set time_zone = '+09:00'", "time_zone")
        .forEach((setting, refusal) -> {
          var pool = databases.closeLater(new HikariDataSource());
          pool.setJdbcUrl(url);
          pool.setMaximumPoolSize(1);
          pool.setConnectionInitSql(setting);
          assertThatThrownBy(() -> ShardedConcatenating.open(ClusterConfig.ofDataSources(pool)))
              .isInstanceOf(ClusterException.class)
              .hasMessageContaining(refusal);
        });
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void refusesADistributedTransactionWherePreparedOnesAreOff(Databases databases)
      throws IOException {
    EmbeddedPostgres asShipped =
        databases.closeLater(
            EmbeddedPostgres.builder()
                .setLocaleConfig("locale", "C")
                .setPGStartupWait(Duration.ofMinutes(1))
                .start());
    Club alone =
        databases.closeLater(
            ShardedClub.open(ClusterConfig.ofUrls(asShipped.getJdbcUrl("postgres", "postgres"))));
    alone.createSchema();

    assertThatThrownBy(
            () -> alone.useDistributedTransaction(() -> alone.visits().add(Visit.of(1, 1))))
        .isInstanceOf(ClusterException.class)
        .hasMessageContainingAll("node-1", "max_prepared_transactions");
    assertThat(alone.visits().all()).isEmpty();
  }

  @OnEachEngine(Engine.H2)
  void refusesALoginInAnAddressWithoutShowingIt() {
    for (String address :
        List.of(
            "me:s3cret@127.0.0.1/db",
            "me:s3cret@127.0.0.1:1/db",
            "me:s3cret?x@127.0.0.1/db",
            "me:1/s3cret@127.0.0.1/db",
            "127.0.0.1:1/db;password=s3cret")) {
      refusalOf("jdbc:postgresql://" + address)
          .hasMessageContaining("URL 1 has a login")
          .hasMessageNotContaining("s3cret");
    }
  }

  private static AbstractThrowableAssert<?, ?> refusalOf(String... urls) {
    return assertThatThrownBy(
            () -> {
              try (Club client = ShardedClub.open(ClusterConfig.ofUrls(urls))) {
                client.createSchema();
              }
            })
        .isInstanceOf(ClusterException.class);
  }
}
