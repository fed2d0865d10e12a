package io.shardsmith.tests.failures;

import static io.shardsmith.tests.failures.Rig.account;
import static io.shardsmith.tests.failures.Rig.startsWith;
import static io.shardsmith.tests.failures.Secrets.NUMBER;
import static io.shardsmith.tests.failures.Secrets.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.InvalidCursorException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.NoRowException;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.RolledBackException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.failures.Bank.Account;
import io.shardsmith.tests.failures.Bank.Branch;
import io.shardsmith.tests.failures.Bank.Card;
import io.shardsmith.tests.failures.Bank.Teller;
import io.shardsmith.tests.failures.Bank.Tier;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** However a call fails, its stack trace holds none of the values that were bound or stored. */
class BoundValuesTest {
  @AutoClose
  private static final PerEngine<Rig> RIGS = new PerEngine<>(BoundValuesTest::bankOfSecrets);

  private static final Account ACCOUNT = account(TEXT);
  private static final Card CARD = new Card(TEXT, NUMBER, NUMBER, null);
  private static final Branch BRANCH = new Branch(TEXT, TEXT);
  private static final String TOO_LONG = TEXT.repeat(10);

  private Rig rig;
  private Bank bank;
  private Teller teller;

  private static Rig bankOfSecrets(Databases databases) {
    Rig rig = Rig.open(databases);
    rig.bank().teller().open(ACCOUNT);
    rig.bank().teller().issueAll(List.of(CARD, new Card(TEXT, 2, 2, null)));
    rig.bank().teller().addBranch(BRANCH);
    return rig;
  }

  @BeforeEach
  void useTheBank(Engine engine) {
    rig = RIGS.on(engine);
    bank = rig.bank();
    teller = bank.teller();
  }

  @OnEachEngine
  void takenValues() {
    var sameEmail = new Account("other", ACCOUNT.email(), TEXT, BigDecimal.ONE, Tier.BASIC, 0);
    assertEachFails(
        DuplicateKeyException.class,
        () -> teller.open(ACCOUNT),
        () -> teller.open(sameEmail),
        () -> teller.openAll(List.of(account("a"), account("b"), account("c"), sameEmail)),
        () -> teller.issue(CARD),
        () -> teller.issue(new Card(TEXT, 3, NUMBER, null)),
        () -> teller.issueAll(List.of(new Card(TEXT, 3, 3, null), CARD)),
        () -> teller.setEveryPin(NUMBER),
        () -> teller.addBranch(BRANCH),
        () -> teller.addBranches(List.of(new Branch("new", TEXT), BRANCH)));
  }

  @OnEachEngine
  void rowsThatTheDatabaseRejects() {
    assertEachFails(
        DatabaseException.class,
        () -> teller.issue(new Card(TEXT + "2", NUMBER, NUMBER, null)),
        () -> teller.blankHolder(TEXT, TEXT),
        () -> teller.extendHolder(TEXT, TOO_LONG),
        () -> teller.extendBranchNames(TOO_LONG),
        () -> teller.deposit(TEXT, BigDecimal.valueOf(NUMBER * 1000)),
        () -> teller.setPinFromText(TEXT, TEXT),
        () -> teller.multipliedPins(NUMBER),
        () -> {
          try (Stream<Long> pins = teller.streamMultipliedPins(NUMBER)) {
            pins.forEach(_ -> {});
          }
        });
  }

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void malformedJson() {
    assertEachFails(DatabaseException.class, () -> teller.issue(new Card(TEXT, 3, 3, "{" + TEXT)));
  }

  @OnEachEngine
  void valuesThatDoNotFit() {
    assertEachFails(
        InvalidValueException.class,
        () -> teller.open(account(TOO_LONG)),
        () -> teller.addBranch(new Branch(TEXT, TOO_LONG)),
        () ->
            teller.open(
                new Account("a", "a", TEXT, BigDecimal.valueOf(NUMBER * 1000), Tier.BASIC, 0)),
        () ->
            teller.open(
                new Account("a", "a", TEXT, new BigDecimal(NUMBER + ".001"), Tier.BASIC, 0)));
  }

  @OnEachEngine
  void resultsThatDoNotFit() {
    var stale = new Account(TEXT, ACCOUNT.email(), TEXT, BigDecimal.ONE, Tier.BASIC, 99);
    teller.open(account("odd"));
    rig.nodes()
        .forEach(node -> node.execute("update account set tier = '" + TEXT + "' where id = 'odd'"));

    assertEachFails(StaleRowException.class, () -> teller.save(stale));
    assertEachFails(NoRowException.class, () -> teller.account(TEXT + "2"));
    assertEachFails(
        UnexpectedResultException.class, () -> teller.onlyCard(TEXT), () -> teller.account("odd"));
    assertEachFails(InvalidCursorException.class, () -> teller.cardsByPin(PageRequest.at(TEXT, 1)));
  }

  @OnEachEngine
  void failedTransactions() {
    assertEachFails(
        CrossShardException.class,
        () ->
            bank.useTransaction(() -> {
              teller.cards(TEXT);
              teller.cards(TEXT + "2");
            }));
    assertEachFails(
        RolledBackException.class,
        () -> bank.useTransaction(() -> assertThatThrownBy(() -> teller.issue(CARD))));
  }

  @OnEachEngine
  void aDeadlineThatPassesInALockWait() throws SQLException {
    try (Connection first = lockAccounts(rig.nodes().getFirst());
        Connection second = lockAccounts(rig.nodes().getLast())) {
      assertEachFails(
          DeadlineExceededException.class,
          () ->
              bank.withDeadline(
                  Duration.ofMillis(200),
                  () -> {
                    teller.extendHolder(TEXT, TEXT);
                    return null;
                  }));
      first.rollback();
      second.rollback();
    }
  }

  @OnEachEngine
  void cutConnections() {
    Predicate<String> insert = startsWith("insert into card");
    var card = new Card(TEXT, NUMBER + 1, 4, "\"" + TEXT + "\"");
    List<Runnable> calls =
        List.of(
            () -> teller.issue(card),
            () -> teller.issueAll(List.of(card, CARD)),
            () -> bank.useTransaction(() -> teller.issue(card)));
    for (Runnable call : calls) {
      Throwable thrown = rig.failureWith(proxy -> proxy.cutBefore(insert), call);
      assertThat(thrown).isInstanceOf(DatabaseException.class);
      Secrets.assertAbsentFrom(thrown);
    }
  }

  @OnEachEngine
  void theCauseKeepsItsStateAndShowsValuesOnlyOnRequest() {
    assertThatThrownBy(() -> teller.issue(CARD))
        .hasMessageContaining("Teller.issue")
        .cause()
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).startsWith("23"));

    var config = ClusterConfig.ofUrls(Databases.urls(rig.nodes())).withValuesInErrors();
    try (Bank outspoken = ShardedBank.open(config)) {
      assertThatThrownBy(() -> outspoken.teller().issue(CARD)).hasStackTraceContaining(TEXT);
    }
  }

  private static Connection lockAccounts(TestDatabase node) throws SQLException {
    Connection connection = node.connect();
    connection.setAutoCommit(false);
    connection.createStatement().executeUpdate("update account set version = version + 1");
    return connection;
  }

  private static void assertEachFails(
      Class<? extends ShardsmithException> type, Runnable... calls) {
    assertAll(
        Stream.of(calls)
            .<Executable>map(call ->
                () ->
                    assertThatThrownBy(call::run)
                        .isInstanceOf(type)
                        .satisfies(Secrets::assertAbsentFrom)));
  }
}
