package io.shardsmith.tests.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Models;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Writer;
import io.shardsmith.tests.admin.Command;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Adopts {@code -Dadopt.rows} rows with the command, in its 128 MB heap, while another program
 * writes. It prints the time, and the longest write beside that on a table of another database,
 * which shows how much of it is the machine's.
 */
@EnabledIfSystemProperty(named = "adopt.rows", matches = "\\d+")
@Timeout(value = 2, unit = TimeUnit.HOURS)
class LargeAdoptionTest {
  @ShardedDatabase(entities = Crowd.Person.class)
  interface Crowd extends Database {
    @Table("person")
    record Person(@Id @ShardKey long id, @GlobalIndex(unique = true) String email, int visits) {}
  }

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void stallsNoWrite(Databases databases, Engine engine) {
    int rows = Integer.getInteger("adopt.rows");
    TestDatabase database = people(databases, rows);
    Oracle old = databases.oracle(database);
    Oracle bystander = databases.oracle(people(databases, 1000));
    String url = "--url=" + database.url();

    var writer = new Writer(n -> write(old, rows, n));
    var control = new Writer(n -> write(bystander, 1000, n));
    long start = System.nanoTime();
    Command adopt;
    try (writer;
        control) {
      adopt = Command.run("adopt", url, "--model=" + Models.fileOf(Crowd.class), "--yes");
    }
    Command fence = Command.run("adopt", url, "--fence", "--yes");

    System.out.printf(
        "%s%s%s, %,d rows: %.0f s; the longest of %,d writes took %d ms, and on the bystander %d ms%n",
        adopt.err(),
        adopt.out(),
        engine,
        rows,
        (System.nanoTime() - start) / 1e9,
        writer.writes(),
        writer.longest().toMillis(),
        control.longest().toMillis());
    assertThat(List.of(adopt, fence)).extracting(Command::status).containsOnly(0);
    assertThat(old.rows("select 1 from person where shardsmith_token = 0 limit 1")).isEmpty();
    assertThat(old.list(Long.class, "select count(*) from shardsmith_index_person_by_email"))
        .isEqualTo(old.list(Long.class, "select count(*) from person"));
    assertThat(writer.longest()).isLessThan(Duration.ofSeconds(1).plus(control.longest()));
  }

  private static TestDatabase people(Databases databases, int rows) {
    TestDatabase database = databases.create();
    String bytewise = databases.engine() == Engine.MARIADB ? "utf8mb4_nopad_bin" : "\"C\"";
    database.execute(
        "create table person (id bigint primary key, email varchar(255) collate %s not null, visits int not null)"
            .formatted(bytewise),
        "insert into person select n, concat('p', n, '@example.com'), 0 from "
            + Models.numbers(databases.engine(), rows),
        "create unique index one_email on person (email)");
    return database;
  }

  private static void write(Oracle database, int rows, int n) {
    long any = 1 + n * 7919L % rows;
    switch (n % 3) {
      case 0 ->
          database.update(
              "insert into person (id, email, visits) values (?, ?, 0)", rows + 1L + n, "new" + n);
      case 1 -> database.update("update person set visits = visits + 1 where id = ?", any);
      default -> database.update("update person set email = ? where id = ?", "changed" + n, any);
    }
  }
}
