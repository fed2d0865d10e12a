package io.shardsmith.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.PartialWriteException;
import io.shardsmith.runtime.StaleRowException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What one client was about to do, and what it was told. Each line is one write to the file, so a
 * killed client leaves all that it knew.
 */
final class Journal {
  /** The first character of an intent's line, and of no other. */
  static final char INTENT = '>';

  private final FileOutputStream file;

  enum Outcome {
    DONE,
    FAILED,
    /** Also that of an operation whose client died. */
    UNKNOWN
  }

  /** An operation, with the words that its workload wrote of it. */
  record Operation(long id, List<String> words, Outcome outcome) {}

  Journal(Path path) throws IOException {
    this.file = new FileOutputStream(path.toFile(), true);
  }

  /** Runs an operation, which has failed for certain if it throws and does not say otherwise. */
  Outcome run(long id, List<String> words, Supplier<Outcome> operation) {
    write(INTENT + " " + id + " " + String.join(" ", words));
    Outcome outcome;
    try {
      outcome = operation.get();
    } catch (OutcomeUnknownException | PartialWriteException _) {
      outcome = Outcome.UNKNOWN;
    } catch (DatabaseException | StaleRowException e) {
      outcome = Outcome.FAILED;
      write("# " + e.getClass().getSimpleName());
    }
    write("= " + id + " " + outcome);
    return outcome;
  }

  /** Records a broken promise that the client itself saw. */
  void fault(String what) {
    write("! " + what.replace('\n', ' ').replace(INTENT, ' '));
  }

  private synchronized void write(String line) {
    try {
      file.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The operations of some journals, each client's in the order that it began them. */
  static List<Operation> read(List<Path> paths) throws IOException {
    var operations = new LinkedHashMap<Long, Operation>();
    var failures = new TreeMap<String, Integer>();
    var faults = new ArrayList<String>();
    for (Path path : paths) {
      for (String line : Files.readAllLines(path)) {
        List<String> words = List.of(line.split(" "));
        switch (line.charAt(0)) {
          case '!' -> faults.add(line);
          case '#' -> failures.merge(words.get(1), 1, Integer::sum);
          case INTENT -> {
            long id = Long.parseLong(words.get(1));
            operations.put(id, new Operation(id, words.subList(2, words.size()), Outcome.UNKNOWN));
          }
          default ->
              operations.compute(
                  Long.parseLong(words.get(1)),
                  (id, begun) -> new Operation(id, begun.words(), Outcome.valueOf(words.get(2))));
        }
      }
    }
    System.out.printf(
        "%,d operations: %s; errors: %s%n",
        operations.size(),
        operations.values().stream()
            .collect(
                Collectors.groupingBy(Operation::outcome, TreeMap::new, Collectors.counting())),
        failures);
    assertThat(faults.stream().distinct().limit(20)).as("faults that clients saw").isEmpty();
    return List.copyOf(operations.values());
  }
}
