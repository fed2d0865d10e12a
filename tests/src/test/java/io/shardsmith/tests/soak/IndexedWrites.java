package io.shardsmith.tests.soak;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Verification;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.tests.soak.Directory.People;
import io.shardsmith.tests.soak.Directory.Person;
import io.shardsmith.tests.soak.Journal.Operation;
import io.shardsmith.tests.soak.Journal.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes people in every way there is. Each worker has its own rows, so that their history is
 * known, and all of them contend for the same terms.
 *
 * <p>An operation's words are the row that it read, and then each row as it is to be, all as {@code
 * id=state}.
 */
final class IndexedWrites implements Workload {
  static final int TERMS = 200;
  static final int ROWS_PER_WORKER = 9;
  static final String ABSENT = "absent";

  private final Directory directory;
  private final People people;

  IndexedWrites(ClusterConfig config) {
    this.directory = ShardedDirectory.open(config);
    this.people = directory.people();
  }

  /** What an operation does, and how it leaves its rows. */
  private record Write(List<Person> stored, List<Long> removed, Runnable action) {
    static Write storing(List<Person> rows, Runnable action) {
      return new Write(rows, List.of(), action);
    }
  }

  @Override
  public void step(int worker, long id, Random random, Journal journal) {
    int first = random.nextInt(ROWS_PER_WORKER);
    var rows = new ArrayList<Person>();
    for (int i = 0; i < 3; i++) {
      long key = (long) worker * ROWS_PER_WORKER + (first + i) % ROWS_PER_WORKER;
      String email = random.nextInt(10) == 0 ? null : "e" + random.nextInt(TERMS);
      rows.add(new Person(key, email, random.nextInt(TERMS), id));
    }
    Optional<Person> old = people.get(rows.getFirst().id());
    Write write = old.isPresent() ? change(old.get(), rows, random) : create(rows, random);

    var words = new ArrayList<String>();
    words.add(rows.getFirst().id() + "=" + old.map(Person::state).orElse(ABSENT));
    write.stored().forEach(row -> words.add(row.id() + "=" + row.state()));
    write.removed().forEach(key -> words.add(key + "=" + ABSENT));
    Outcome outcome =
        journal.run(
            id,
            words,
            () -> {
              write.action().run();
              return Outcome.DONE;
            });
    if (outcome == Outcome.DONE && !write.stored().isEmpty()) {
      requireFound(write.stored().getLast(), journal);
    }
  }

  private Write create(List<Person> rows, Random random) {
    Person row = rows.getFirst();
    return switch (random.nextInt(5)) {
      case 0 -> Write.storing(List.of(row), () -> people.put(row));
      case 1 -> Write.storing(List.of(row), () -> people.addBySql(row));
      case 2 -> Write.storing(rows.subList(0, 2), () -> people.addAll(rows.subList(0, 2)));
      default -> Write.storing(List.of(row), () -> people.add(row));
    };
  }

  private Write change(Person old, List<Person> rows, Random random) {
    Person row = rows.getFirst();
    var sameEmail = new Person(row.id(), old.email(), row.team(), row.stamp());
    List<Long> keys = rows.stream().map(Person::id).toList();
    return switch (random.nextInt(8)) {
      case 0 -> Write.storing(List.of(row), () -> people.save(row));
      case 1 -> Write.storing(List.of(row), () -> people.put(row));
      case 2 -> Write.storing(rows, () -> people.putAll(rows));
      case 3 ->
          Write.storing(
              List.of(row),
              () -> {
                if (!people.saveBySql(row)) {
                  throw new StaleRowException("an earlier delete that was in doubt has removed it");
                }
              });
      case 4 ->
          Write.storing(
              List.of(sameEmail), () -> directory.useTransaction(() -> replace(old, sameEmail)));
      case 5 ->
          Write.storing(List.of(row), () -> directory.useTransaction(() -> replace(old, row)));
      case 6 -> new Write(List.of(), keys, () -> people.removeBySql(keys));
      default -> new Write(List.of(), List.of(old.id()), () -> people.remove(old));
    };
  }

  private void replace(Person old, Person row) {
    people.remove(old);
    people.add(row);
  }

  private void requireFound(Person row, Journal journal) {
    if (row.email() != null && !people.byEmail(row.email()).equals(List.of(row))) {
      journal.fault(row + " is not the one row that its email finds");
    }
    if (!people.byTeam(row.team()).contains(row)) {
      journal.fault(row + " is not found by its team");
    }
  }

  /**
   * Checks the rows against the journals and the indexes against the rows, and returns the rows.
   */
  static List<Person> check(ClusterConfig config, List<Operation> operations) {
    try (Directory directory = ShardedDirectory.open(config);
        Admin admin = Admin.open(config)) {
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
      return rows;
    }
  }

  /** A row is as its last acknowledged write left it, or as a later one that was in doubt did. */
  private static void assertHistoriesHold(List<Operation> operations, List<Person> rows) {
    var possible = new HashMap<String, Set<String>>();
    Function<String, Set<String>> statesOf =
        key -> possible.computeIfAbsent(key, _ -> new HashSet<>(Set.of(ABSENT)));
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
        assertThat(states).as("row " + key).contains(stored.getOrDefault(key, ABSENT)));
  }

  @Override
  public void close() {
    directory.close();
  }
}
