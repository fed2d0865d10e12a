package io.shardsmith.tests.chinook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Finding;
import io.shardsmith.admin.Migrations;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.SchemaVersions;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.Chinook;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Models;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Writer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.flywaydb.core.Flyway;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Chinook goes from one plain database to four nodes and back, and is written to all the way. It
 * must end as a plain copy does that got the same writes and the same migrations.
 */
@EnabledIfSystemProperty(
    named = "chinook.dir",
    matches = ".+",
    disabledReason = "give the folder of the Chinook CSV files with -Dchinook.dir")
@Execution(ExecutionMode.CONCURRENT)
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class JourneyTest {
  private static final Path MODEL = Models.fileOf(Till.class);
  private static final int CUSTOMERS = 59;
  private static final int NO_PARENT_ROW = 1452;

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void thereAndBackAgain(Databases databases, Engine engine, @TempDir Path folder) {
    TestDatabase store = Chinook.load(databases.create());
    TestDatabase copy = Chinook.load(databases.create());
    Oracle onStore = databases.oracle(store);
    Oracle onCopy = databases.oracle(copy);
    ClusterConfig config = ClusterConfig.ofUrls(store.url()).withPoolSize(3);
    List<String> others = List.of(databases.createUrls(3));

    Admin admin;
    try (var oldApplication =
        new Writer(n -> List.of(onStore, onCopy).forEach(it -> writePatiently(it, n)))) {
      oldApplication.awaitMore(7);
      Models.write(folder, "V1__shard.sql", Admin.survey(config, MODEL).script());
      flyway(store, folder);
      flyway(copy, folder);
      Admin.adopt(config, MODEL, Progress.NONE);
      oldApplication.awaitMore(14);
      admin = databases.closeLater(Admin.open(config));
      assertThatThrownBy(() -> admin.addNode(others.getFirst()))
          .hasMessageContaining("adopt --fence");
    }

    try (Till till = ShardedTill.open(config);
        var application =
            new Writer(n -> write(till.writes(), onCopy.repository(Till.Writes.class), n))) {
      application.awaitMore(7);
      assertThat(admin.fenceOtherWriters().captured()).isPositive();
      others.forEach(admin::addNode);
      assertThat(admin.status().nodes()).hasSize(4);
      assertThat(onStore.rows("select 1 from invoice"))
          .hasSizeLessThan(onCopy.rows("select 1 from invoice").size() * 2 / 3);

      Models.write(
          folder,
          "V2__loyalty.sql",
          """
          alter table customer add column loyalty int default 0 not null;
          update customer set loyalty = length(last_name) where customer_id <= 59;
          alter table genre add column popular boolean;
          update genre set popular = genre_id < 4;
          """);
      SchemaVersions versions = admin.migrate(Migrations.in(folder).withModel(MODEL));
      assertThat(versions.failure()).isNull();
      assertThat(versions.nodes())
          .extracting(SchemaVersions.OfNode::version, SchemaVersions.OfNode::applied)
          .containsExactlyElementsOf(Collections.nCopies(4, tuple("2", 1)));
      flyway(copy, folder);
      application.awaitMore(14);
      assertThat(admin.verify().findings())
          .as("all but entries that are left to the sweep")
          .allMatch(finding -> finding.kind() == Finding.Kind.STALE_ENTRY);

      List.of("node-2", "node-3", "node-4").forEach(admin::removeNode);
      application.awaitMore(7);
    }
    admin.detach();

    assertThat(Models.ourObjects(engine, onStore)).isEmpty();
    for (String table : Chinook.TABLES) {
      String all = "select * from " + table + " order by 1, 2";
      assertThat(onStore.rows(all)).as(table).isEqualTo(onCopy.rows(all));
    }
  }

  /**
   * MariaDB 10.11 misses a parent row at the moment when the migration swaps in its table's copy,
   * and can take a write for the victim of a deadlock with a change of the schema.
   */
  private static void writePatiently(Oracle database, int n) {
    for (int tries = 1; ; tries++) {
      try {
        writeTheOldWay(database, n);
        return;
      } catch (IllegalStateException e) {
        if (tries == 1000
            || !(e.getCause() instanceof SQLException cause
                && (cause.getErrorCode() == NO_PARENT_ROW
                    || cause instanceof SQLTransactionRollbackException))) {
          throw e;
        }
        LockSupport.parkNanos(10_000_000);
      }
    }
  }

  /** It knows nothing of shard keys: a line names only its invoice. */
  private static void writeTheOldWay(Oracle database, int n) {
    int id = 10_000 + n / 7;
    switch (n % 7) {
      case 0 ->
          database.update(
              "insert into customer (customer_id, first_name, last_name, email) values (?, 'Old', 'Timer', ?)",
              id,
              id + "@old.example");
      case 1 ->
          database.update(
              "insert into invoice values (?, ?, timestamp '2026-01-01 10:00:00', null, null, null, null, null, 1)",
              id,
              id % 2 == 0 ? id : 1 + n % CUSTOMERS);
      case 2 ->
          database.update(
              "insert into invoice_line (invoice_line_id, invoice_id, track_id, unit_price, quantity) values (?, ?, 2, 1, 1)",
              id,
              id);
      case 3 ->
          database.update(
              "update customer set email = ?, support_rep_id = 4 where customer_id = ?",
              n + "@changed.example",
              1 + n % CUSTOMERS);
      case 4 ->
          database.update(
              "update invoice_line set invoice_id = ? where invoice_line_id = ?", id, n);
      case 5 -> database.update("delete from invoice_line where invoice_line_id = ?", n);
      default -> database.update("update track set bytes = bytes + 1 where track_id = ?", n);
    }
  }

  private static void write(Till.Writes cluster, Till.Writes copy, int n) {
    while (true) {
      try {
        write(cluster, n);
        break;
      } catch (RetryableException _) {
        // Nothing was stored.
      }
    }
    write(copy, n);
  }

  private static void write(Till.Writes writes, int n) {
    int id = 1_000_000 + n / 7;
    int regular = 1 + n % CUSTOMERS;
    int buyer = id % 2 == 0 ? id : 1 + id % CUSTOMERS;
    switch (n % 7) {
      case 0 -> writes.addCustomer(id, id + "@new.example");
      case 1 -> writes.addInvoice(buyer, id, LocalDateTime.of(2027, 1, 1, 0, 0).plusMinutes(n));
      case 2 -> writes.addLine(buyer, id, id);
      case 3 -> writes.setEmail(regular, n + "@again.example");
      case 4 -> writes.surcharge(regular);
      case 5 -> writes.refund(regular, 1);
      default -> writes.lengthen(1 + n % 100);
    }
  }

  /** As a team runs it before it has a cluster. */
  private static void flyway(TestDatabase database, Path folder) {
    var settings =
        Flyway.configure()
            .dataSource(database.url(), null, null)
            .locations("filesystem:" + folder)
            .baselineOnMigrate(true)
            .baselineVersion("0")
            .mixed(true);
    settings
        .getConfigurationExtension(PostgreSQLConfigurationExtension.class)
        .setTransactionalLock(false);
    settings.load().migrate();
  }
}
