package io.shardsmith.tests.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Progress;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Models;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A cluster that was never a plain database becomes one, and keeps its promises as one. */
@Execution(ExecutionMode.CONCURRENT)
class DetachTest {
  @ShardedDatabase(entities = Choir.Singer.class)
  interface Choir extends Database {
    Singers singers();

    @Table("singer")
    @LocalIndex(value = "section", unique = true, where = "leads", name = "one_lead")
    record Singer(
        @ShardKey int section,
        @Id int id,
        @GlobalIndex(unique = true, ignoreCase = true, name = "by_login") String login,
        @GlobalIndex(eventual = true, name = "by_town") String town,
        boolean leads) {}

    @Repository
    interface Singers {
      @Insert
      void add(Singer singer);
    }
  }

  @OnEachEngine
  void keepsEveryUniqueValueUnique(Databases databases, Engine engine) {
    TestDatabase database = databases.create();
    var config = ClusterConfig.ofUrls(database.url());
    try (Choir choir = ShardedChoir.open(config)) {
      choir.createSchema();
      choir.singers().add(new Choir.Singer(1, 1, "Kim", "Oslo", true));
    }
    Oracle plain = databases.oracle(database);
    try (Admin admin = Admin.open(config)) {
      plain.update(
          "insert into shardsmith_outbox values (?, 'singer', 0, 'singer', 0, 0, 0, 'Greeting', ?, 0, 0, 0, false, null)",
          new UUID(1, 1),
          new byte[0]);
      assertThatThrownBy(admin::detach)
          .hasMessageContaining("1 messages or saga steps would be lost");
      plain.update("delete from shardsmith_outbox where kind = 'Greeting'");
    }
    Progress crash =
        (task, _, _) -> {
          if (task.equals("dropping singer.shardsmith_token")) {
            throw new IllegalStateException("crash");
          }
        };
    try (Admin admin = Admin.open(config, crash)) {
      assertThatThrownBy(admin::detach).hasMessage("crash");
    }

    try (Admin admin = Admin.open(config)) {
      admin.detach();
    }

    assertThat(Models.ourObjects(engine, plain)).isEmpty();
    assertThat(plain.rows("select * from singer"))
        .containsExactly(List.of(1, 1, "Kim", "Oslo", true));
    String insert =
        "insert into singer (section, id, login, town, leads) values (?, 2, ?, 'Oslo', ?)";
    String sameLogin = engine == Engine.POSTGRESQL ? "KIM" : "Kim";
    assertThatThrownBy(() -> plain.update(insert, 2, sameLogin, false))
        .rootCause()
        .message()
        .containsIgnoringCase("by_login");
    assertThatThrownBy(() -> plain.update(insert, 1, "Lee", true))
        .rootCause()
        .message()
        .containsIgnoringCase("one_lead");
    assertThat(plain.update(insert, 1, "Lee", false)).isOne();
  }
}
