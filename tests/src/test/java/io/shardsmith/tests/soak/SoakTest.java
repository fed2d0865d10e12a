package io.shardsmith.tests.soak;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.Verification;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.soak.Bank.Posting;
import io.shardsmith.tests.soak.Directory.Earlier.Member;
import io.shardsmith.tests.soak.Directory.Person;
import io.shardsmith.tests.soak.Journal.Operation;
import io.shardsmith.tests.soak.Journal.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three client processes work while they are killed, their connections cut and servers crashed. */
@Timeout(value = 12, unit = TimeUnit.HOURS)
class SoakTest {
  private static final int EARLIER_ROWS = 1000;
  private static final String MODEL =
      "/META-INF/shardsmith/" + Directory.class.getName() + "/model.json";

  private static Rig rig;

  @BeforeAll
  static void startServers(@TempDir Path folder) throws IOException {
    rig = new Rig(folder);
  }

  @AfterAll
  static void stopServers() throws IOException {
    rig.close();
  }

  @Test
  void indexesKeepEveryAcknowledgedWrite() throws Exception {
    List<String> urls = rig.createNodes("directory");
    try (Directory.Earlier earlier = ShardedEarlier.open(Rig.config(urls))) {
      earlier.createSchema();
      earlier
          .members()
          .addAll(
              IntStream.range(0, EARLIER_ROWS)
                  .mapToObj(i -> new Member(-1 - i, null, i % IndexedWrites.TERMS, 0))
                  .toList());
    }
    try (Admin admin = Admin.open(Rig.config(urls))) {
      admin.buildIndexes(Path.of(Directory.class.getResource(MODEL).toURI()), OlderClients.ALLOW);
    }

    List<Operation> operations = rig.soak("directory", urls, () -> finishTheIndex(urls));

    try (Directory directory = ShardedDirectory.open(Rig.config(urls));
        Admin admin = Admin.open(Rig.config(urls))) {
      List<Person> rows = directory.people().all();
      assertHistoriesHold(operations, rows);
      assertThat(rows.stream().map(Person::email).filter(Objects::nonNull))
          .isNotEmpty()
          .doesNotHaveDuplicates();
      rows.stream()
          .collect(groupingBy(Person::team))
          .forEach((team, members) ->
              assertThat(directory.people().byTeam(team))
                  .containsExactlyInAnyOrderElementsOf(members));

      Verification found = admin.verify();
      assertThat(found.skipped()).isEmpty();
      assertThat(found.isSound()).as("%s", found.findings()).isTrue();
      assertThat(admin.repair().remaining().findings())
          .as("after stale entries are removed")
          .isEmpty();
    }
  }

  /** A fault can stop a build, which then goes on from where it was. */
  private static void finishTheIndex(List<String> urls) {
    while (true) {
      try (Admin admin = Admin.open(Rig.config(urls))) {
        assertThat(admin.resumeIndexes(OlderClients.REFUSE))
            .allMatch(build -> build.outcome() == IndexBuild.Outcome.READY);
        return;
      } catch (RetryableException | OutcomeUnknownException _) {
        LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
      }
    }
  }

  /** A row is as its last acknowledged write left it, or as a later one that was in doubt did. */
  private static void assertHistoriesHold(List<Operation> operations, List<Person> rows) {
    var possible = new HashMap<String, Set<String>>();
    Function<String, Set<String>> statesOf =
        key -> possible.computeIfAbsent(key, _ -> new HashSet<>(Set.of(IndexedWrites.ABSENT)));
    for (Operation operation : operations) {
      String[] read = operation.words().getFirst().split("=", -1);
      assertThat(statesOf.apply(read[0])).as("what %s read", operation).contains(read[1]);
      for (String word : operation.words().subList(1, operation.words().size())) {
        String[] written = word.split("=", -1);
        if (operation.outcome() == Outcome.DONE) {
          statesOf.apply(written[0]).clear();
        }
        if (operation.outcome() != Outcome.FAILED) {
          statesOf.apply(written[0]).add(written[1]);
        }
      }
    }
    Map<String, String> stored =
        rows.stream().collect(Collectors.toMap(row -> String.valueOf(row.id()), Person::state));
    possible.forEach((key, states) ->
        assertThat(states)
            .as("row " + key)
            .contains(stored.getOrDefault(key, IndexedWrites.ABSENT)));
    assertThat(rows.stream().filter(row -> row.id() < 0)).hasSize(EARLIER_ROWS);
  }

  @Test
  void transfersNeitherMakeNorLoseMoney() throws Exception {
    List<String> urls = rig.createNodes("bank");
    try (Bank bank = ShardedBank.open(Rig.config(urls))) {
      bank.createSchema();
      bank.accounts()
          .open(
              LongStream.range(0, Transfers.ACCOUNTS)
                  .mapToObj(id -> new Bank.Account(id, Transfers.OPENING_CENTS))
                  .toList());
    }

    List<Operation> operations = rig.soak("bank", urls, () -> {});

    try (Bank bank = ShardedBank.open(Rig.config(urls))) {
      Rig.await("no transaction is left prepared", () -> rig.preparedTransactions() == 0);
      Rig.await("no saga is left unfinished", () -> bank.transfers().lag().pending() == 0);
      List<Posting> postings = bank.accounts().postings();
      Map<Long, Long> posted =
          postings.stream().collect(groupingBy(Posting::accountId, summingLong(Posting::cents)));
      List<Bank.Account> accounts = bank.accounts().all();
      assertThat(accounts.stream().mapToLong(Bank.Account::cents).sum())
          .isEqualTo(Transfers.ACCOUNTS * Transfers.OPENING_CENTS);
      assertThat(accounts)
          .allMatch(a -> a.cents() == Transfers.OPENING_CENTS + posted.getOrDefault(a.id(), 0L));

      Map<Long, List<Posting>> byTransfer =
          postings.stream().collect(groupingBy(Posting::transfer));
      operations.forEach(operation ->
          assertHappenedAsReported(operation, byTransfer.getOrDefault(operation.id(), List.of())));
      assertThat(
              operations.stream()
                  .filter(o -> o.outcome() == Outcome.DONE)
                  .map(o -> o.words().getFirst())
                  .distinct())
          .hasSize(2);
    }
  }

  private static void assertHappenedAsReported(Operation transfer, List<Posting> postings) {
    List<String> words = transfer.words();
    String withdrawal = words.get(1) + " -" + words.get(3);
    var allowed = new ArrayList<List<String>>();
    if (transfer.outcome() != Outcome.FAILED) {
      allowed.add(List.of(withdrawal, words.get(2) + " " + words.get(3)));
    }
    if (transfer.outcome() != Outcome.DONE) {
      allowed.add(List.of());
      if (words.getFirst().equals(Transfers.SAGA)) {
        allowed.add(List.of(withdrawal, words.get(1) + " " + words.get(3)));
      }
    }
    List<String> found =
        postings.stream()
            .sorted(Comparator.comparingLong(Posting::cents))
            .map(p -> p.accountId() + " " + p.cents())
            .toList();
    assertThat(allowed).as("the postings of %s", transfer).contains(found);
  }
}
