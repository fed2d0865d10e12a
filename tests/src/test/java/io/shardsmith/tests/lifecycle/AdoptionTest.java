package io.shardsmith.tests.lifecycle;

import static io.shardsmith.tests.lifecycle.OldDesk.MODEL;
import static io.shardsmith.tests.lifecycle.OldDesk.config;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.AdoptionProgress;
import io.shardsmith.admin.Migrations;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Survey;
import io.shardsmith.admin.Verification;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Models;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.admin.Command;
import io.shardsmith.tests.lifecycle.Desk.Account;
import io.shardsmith.tests.lifecycle.Desk.Note;
import io.shardsmith.tests.lifecycle.Desk.Plan;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A plain database becomes a node while its old writers go on, and a plain database again. */
@Execution(ExecutionMode.CONCURRENT)
class AdoptionTest {
  private static final String FENCED = "only Shardsmith may write";

  @OnEachEngine
  void adoptsCapturesFencesAndDetaches(Databases databases, Engine engine, @TempDir Path folder) {
    TestDatabase database = OldDesk.create(databases, 30);
    Oracle old = databases.oracle(database);
    migrate(database, old, engine);

    assertThat(Admin.adopt(config(database), MODEL, Progress.NONE))
        .isEqualTo(new AdoptionProgress(90, 0, false));

    assertThat(
            old.rows("select 1 from account where touched <> timestamp '" + OldDesk.LONG_AGO + "'"))
        .isEmpty();
    assertThat(old.rows("select 1 from note where touched <> timestamp '" + OldDesk.LONG_AGO + "'"))
        .isEmpty();
    Admin admin = databases.closeLater(Admin.open(config(database)));
    try (Desk desk = ShardedDesk.open(config(database))) {
      desk.createSchema();
      writeSideBySide(old, desk.rows(), engine);
      assertThatThrownBy(() -> admin.retireIndex("by_email")).hasMessageContaining("adopt --fence");

      assertThat(admin.catchUpWithOtherWriters().captured()).isEqualTo(8);
      assertThat(admin.catchUpWithOtherWriters().captured()).isZero();
      assertThat(desk.rows().about("fresh")).containsExactly(100);
      old.update("update account set email = 'last word' where id = 9");
      assertThat(admin.fencePlan())
          .contains(
              "drop the unique index on account [email], as a global index takes over",
              "drop the unique index on note [id], which is then unique only within a shard key",
              "stop filling account.id from its sequence");
      assertThat(admin.fenceOtherWriters()).isEqualTo(new AdoptionProgress(0, 1, true));

      Verification verification = admin.verify();
      assertThat(verification.findings()).isEmpty();
      assertThat(verification.skipped()).isEmpty();
      assertThat(desk.rows().byEmail("last word")).map(Account::id).hasValue(9L);
      assertThat(desk.rows().about("moved")).containsExactly(4);
      assertThat(desk.rows().about("t5")).isEmpty();
      checkFence(old, desk.rows(), engine);
    }
    ShardedDesk.open(config(database)).close();
    assertThat(Admin.adopt(config(database), MODEL, Progress.NONE).fenced()).isTrue();
    Models.write(folder, "V1__fill.sql", "update account set motto = 'past the fence';");
    assertThat(admin.migrate(Migrations.in(folder)).failure()).isNull();

    admin.detach();

    assertThat(Models.ourObjects(engine, old)).isEmpty();
    old.update("insert into account (id, email) values (500, 'plain again')");
    assertThatThrownBy(() -> old.update("insert into account (id, email) values (501, 'a1')"))
        .as("a unique term stays unique")
        .hasStackTraceContaining(engine == Engine.H2 ? "BY_EMAIL" : "by_email");
  }

  private static void migrate(TestDatabase database, Oracle old, Engine engine) {
    Survey survey = Admin.survey(config(database), MODEL);
    assertThat(survey.refusals()).isEmpty();
    assertThat(survey.otherTables()).containsExactly("audit");
    assertThat(survey.differences().toString())
        .contains(
            "account: column motto is missing",
            "note: shard key account_id is missing",
            "note: its primary key is [id], and the model's is [account_id, id]",
            "to ticket lacks the shard key",
            "plan: column price would round",
            "plan: column price allows null",
            "ticket: column minutes is int");
    assertThatThrownBy(() -> Admin.adopt(config(database), MODEL, Progress.NONE))
        .hasMessageContaining("does not fit the model");
    assertThat(Models.ourObjects(engine, old)).isEmpty();

    database.execute(survey.migration().toArray(String[]::new));

    assertThat(Admin.survey(config(database), MODEL).differences()).isEmpty();
  }

  /** The old writer changes eight rows, each in another way. */
  private static void writeSideBySide(Oracle old, Desk.Rows rows, Engine engine) {
    old.update("insert into account (email) values ('outsider')");
    old.update("update account set email = 'renamed' where id = 2");
    old.update("insert into ticket values (100, 3, 'fresh', 1)");
    old.update("update ticket set topic = 'moved' where id = 4");
    old.update("insert into note (id, ticket_id, author) values (100, 100, 'old hand')");
    // The note goes to another account, so it counts under both keys.
    old.update("update note set ticket_id = 7 where id = 5");
    old.update("delete from ticket where id = 5");
    assertThat(rows.add(new Account(0, "client", "it's", null)).id()).isGreaterThan(1L << 40);
    rows.setMotto(1, "not captured");

    assertThat(rows.byEmail("outsider")).map(Account::plan).hasValue("it's");
    assertThat(rows.byEmail("a2")).isEmpty();
    assertThat(rows.byAuthor("old hand")).containsExactly(new Note(3, 100, 100, "old hand"));
    assertThat(rows.byAuthor("w5")).containsExactly(new Note(7, 5, 7, "w5"));
    assertThatThrownBy(() -> rows.add(new Account(0, "outsider", "it's", null)))
        .isInstanceOf(DuplicateKeyException.class);
    assertThatThrownBy(() -> old.update("insert into ticket values (1, 2, 'same number', 1)"))
        .as("the old primary key still holds on " + engine)
        .isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> rows.moveNote(6, 6, 8))
        .as("a client's row does not inherit another key")
        .isInstanceOf(DatabaseException.class);
    assertThatThrownBy(() -> rows.addNotes(List.of(new Note(6, 101, 8, "wrong key"))))
        .isInstanceOf(DatabaseException.class);
  }

  private static void checkFence(Oracle old, Desk.Rows rows, Engine engine) {
    for (String write :
        List.of(
            "insert into ticket values (200, 3, 'late', 1, 0)",
            "update account set motto = 'late' where id = 1",
            "delete from note where id = 1",
            "update plan set price = 1")) {
      assertThatThrownBy(() -> old.update(write)).as(write).hasStackTraceContaining(FENCED);
    }
    old.update("insert into audit values ('not in the model')");

    assertThat(rows.setMotto(1, "one statement")).isOne();
    if (engine == Engine.POSTGRESQL) {
      assertThat(rows.setMottoReturning(1, "returned")).isEqualTo("returned");
    }
    rows.add(new Account(0, "in a transaction", "it's", null));
    rows.addNotes(List.of(new Note(1, 201, 1, "batch"), new Note(1, 202, 1, "batch")));
    rows.remove(new Note(1, 201, 1, "batch"));
    rows.save(new Plan("gold", new BigDecimal("99.99")));
    assertThat(rows.byAuthor("batch")).hasSize(1);
    assertThatThrownBy(() -> rows.add(new Account(0, "renamed", "it's", null)))
        .isInstanceOf(DuplicateKeyException.class);

    old.update(
        engine == Engine.POSTGRESQL
            ? "set shardsmith.manual = true"
            : "set @shardsmith_manual = true");
    assertThat(old.update("update account set motto = 'by hand' where id = 1")).isOne();
  }

  @OnEachEngine
  void goesOnAfterACrashAndHoldsNoRowWhileItWaits(Databases databases) throws SQLException {
    TestDatabase database = OldDesk.migrated(databases, 1000);
    Progress crash =
        (task, done, _) -> {
          if (task.equals("giving account its tokens") && done > 900) {
            throw new IllegalStateException("crash");
          }
        };
    assertThatThrownBy(() -> Admin.adopt(config(database), MODEL, crash)).hasMessage("crash");
    assertThatThrownBy(() -> ShardedDesk.open(config(database)).createSchema())
        .hasMessageContaining("did not place");
    Admin admin = databases.closeLater(Admin.open(config(database)));
    assertThatThrownBy(admin::fenceOtherWriters).hasMessageContaining("not finished");
    Oracle old = databases.oracle(database);
    old.update("update account set email = 'behind the bookmark' where id = 1");

    Connection slow = databases.closeLater(database.connect());
    slow.setAutoCommit(false);
    var waits = new AtomicInteger();
    Progress holdingARow =
        (task, _, _) -> {
          try (Statement statement = slow.createStatement()) {
            if (task.equals("giving ticket its tokens") && waits.compareAndSet(0, 1)) {
              statement.execute("update ticket set topic = 'slow' where id = 200");
            } else if (task.equals("waiting for a transaction on ticket to end")) {
              assertThat(old.update("update ticket set minutes = 6 where id = 199")).isOne();
              waits.incrementAndGet();
              slow.commit();
            }
          } catch (SQLException e) {
            throw new IllegalStateException(e);
          }
        };

    assertThat(Admin.adopt(config(database), MODEL, holdingARow))
        .isEqualTo(new AdoptionProgress(2100, 3, false));

    assertThat(waits).hasValue(2);
    admin.fenceOtherWriters();
    assertThat(admin.verify().findings()).isEmpty();
  }

  @OnEachEngine
  void refusesWhatCouldNotSurviveASecondNode(Databases databases, Engine engine) {
    TestDatabase database = OldDesk.create(databases, 3);
    database.execute(
        "alter table account add column referrer bigint",
        "alter table account add foreign key (referrer) references account (id)",
        "alter table account add column phone varchar(20)",
        "create unique index one_phone on account (phone)",
        "alter table plan add column owner bigint",
        "alter table plan add foreign key (owner) references account (id)",
        "alter table ticket add column plan varchar(10)",
        "alter table ticket add foreign key (plan) references plan (code)",
        "alter table ticket add column twin int",
        "alter table ticket add foreign key (twin) references ticket (id)",
        "update ticket set twin = 2 where id = 1",
        "alter table audit add column note_id int",
        "alter table audit add foreign key (note_id) references note (id)",
        "alter table note add column other_ticket int",
        "alter table note add foreign key (other_ticket) references ticket (id) on delete cascade",
        "update plan set price = null",
        "alter table ticket drop column minutes",
        "alter table ticket add column minutes varchar(10) default '5' not null",
        "create sequence numbers",
        "alter table note alter column id set default "
            + (engine == Engine.POSTGRESQL ? "nextval('numbers')" : "(next value for numbers)"));
    database.execute(
        switch (engine) {
          case POSTGRESQL ->
              "create trigger mine before update on note for each row execute function suppress_redundant_updates_trigger()";
          case MARIADB -> "create trigger mine before update on note for each row set @seen = 1";
          case H2 ->
              "create trigger mine before update on note as 'org.h2.api.Trigger create() { return (c, o, n) -> {}; }'";
        });

    List<String> refusals =
        Admin.survey(config(database), MODEL).refusals().stream()
            .map(it -> it.toString().toLowerCase(Locale.ROOT))
            .toList();

    List<String> expected =
        List.of(
            "account: foreign key .* on .referrer. .* different shard keys.*; drop it.*",
            "account: unique index one_phone .* only within one node; declare a unique @globalindex.*",
            "plan: foreign key .* from a replicated table to group account.*; colocate.*",
            "ticket: foreign key .* to plan is not in the model.*; declare it with @foreignkey.*",
            "ticket: foreign key .* on .twin. .* different shard keys.*",
            "audit: foreign key .* needs audit.*; add audit to the model.*",
            "note: foreign key .* on delete cascade.*",
            "plan: column price has nulls.*; fill them.*",
            "ticket: column minutes .* could change values.*",
            "note: column id comes from a sequence.*; mark it @generatedid.*",
            "note: trigger mine would fire again.*");
    assertThat(expected)
        .allSatisfy(pattern -> assertThat(refusals).anyMatch(it -> it.matches(pattern), pattern));
    assertThat(refusals).hasSameSizeAs(expected);
  }

  @OnEachEngine(Engine.MARIADB)
  void refusesAutoIncrementEvenForAGeneratedId(Databases databases) {
    TestDatabase database = OldDesk.create(databases, 1);
    database.execute(
        "set foreign_key_checks = 0", "alter table account modify id bigint auto_increment");

    assertThat(Admin.survey(config(database), MODEL).refusals().toString())
        .contains("id is auto_increment", "a default from a sequence");
  }

  @OnEachEngine(Engine.MARIADB)
  void findsAChildWhoseParentChangedItsKeyDuringTheMigration(Databases databases) {
    TestDatabase database = OldDesk.create(databases, 2);
    for (String statement : Admin.survey(config(database), MODEL).migration()) {
      if (statement.contains("foreign_key_checks = 0")) {
        database.execute("update ticket set account_id = 2 where id = 1");
      }
      database.execute(statement);
    }

    assertThatThrownBy(() -> Admin.adopt(config(database), MODEL, Progress.NONE))
        .hasMessageContaining("does not hold for every row");
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void theCommandsGoTheWholeWay(Databases databases, @TempDir Path folder) {
    TestDatabase database = OldDesk.create(databases, 5);
    String url = "--url=" + database.url();
    String model = "--model=" + MODEL;

    Command differs = Command.run("adopt", url, model);

    assertThat(differs.status()).isOne();
    assertThat(differs.out()).contains("-- differs: note: shard key account_id is missing");
    Survey survey = Admin.survey(config(database), MODEL);
    assertThat(differs.out()).endsWith(survey.script());
    database.execute(survey.migration().toArray(String[]::new));

    Command adopted = Command.run(Map.of(), "y\ny\n", "adopt", url, model, "--fence");

    assertThat(adopted.out()).as(adopted.err()).contains("Went through 15 rows", "fenced off");
    Models.write(folder, "V1__fill.sql", "update account set motto = 'past the fence';");
    Command migrated = Command.run("migrate", folder.toString(), url);
    assertThat(migrated.out()).as(migrated.err()).containsPattern("node-1 +1 +1 +0");
    Command detached = Command.run("detach", url, "--yes");
    assertThat(detached.out())
        .as(detached.err())
        .contains("make by_email an ordinary unique index", "plain database now");
    assertThat(List.of(adopted, migrated, detached)).extracting(Command::status).containsOnly(0);
  }
}
