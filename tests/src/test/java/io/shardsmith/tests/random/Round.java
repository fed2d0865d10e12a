package io.shardsmith.tests.random;

import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tests the samples of one seed: one schema, on one vendor, on each layout. */
final class Round {
  private static final List<Integer> LAYOUTS = List.of(1, 3, 7);

  private final long seed;
  private final Vendor vendor;
  private final Tally tally;
  private final List<Table> tables;

  private Unsharded unsharded;
  private List<Cluster> clusters;

  /** Whether a faulty write has left a cluster with other rows than the unsharded database. */
  private boolean spoilt;

  Round(long seed, Vendor vendor, Tally tally) {
    this.seed = seed;
    this.vendor = vendor;
    this.tally = tally;
    this.tables = Schemas.random(dice(-1));
  }

  /** Each sample depends only on the seed, the vendor and its number. */
  List<Sample> samples(IntStream numbers) {
    return numbers.mapToObj(n -> Samples.random(n, new Draft(dice(n), vendor, tables))).toList();
  }

  void run(List<Sample> samples, Path directory) throws IOException {
    var build = new Build(tables, directory);
    try (URLClassLoader loader = build.compile(samples)) {
      samples.forEach(tally::generated);
      build.refused.forEach(tally::refused);
      build.broken.forEach((sample, error) -> fail(sample, 0, "It breaks the build: " + error));
      Iterator<Sample> accepted = samples.stream().filter(build::accepts).iterator();
      while (accepted.hasNext()) {
        checkUntilSpoilt(accepted, new Generated(loader));
      }
    }
  }

  /** Each engine gets statements of its own. */
  private Dice dice(int number) {
    return new Dice(
        (seed * Engine.values().length + List.of(Engine.values()).indexOf(vendor.engine()))
                * 1_000_003
            + number);
  }

  private void checkUntilSpoilt(Iterator<Sample> samples, Generated generated) {
    try (var databases = new Databases(vendor.engine())) {
      unsharded = new Unsharded(databases, vendor, tables, generated);
      clusters =
          LAYOUTS.stream()
              .map(size -> new Cluster(databases, size, vendor, tables, generated))
              .toList();
      spoilt = false;
      while (samples.hasNext() && !spoilt) {
        check(samples.next());
      }
    }
  }

  private void check(Sample sample) {

    boolean foundRows = false;
    RouteKind route = null;
    for (int call = 0; call < (sample.parameters().isEmpty() ? 1 : Parameter.CALLS); call++) {
      Unsharded.Effect expected;
      try {
        expected = unsharded.run(sample, call);
      } catch (IllegalStateException | StackOverflowError e) {
        tally.invalid(
            sample,
            (e.getCause() == null ? e : e.getCause())
                + "\n"
                + sample.inlined(sample.sql(), call, vendor));
        return;
      }
      foundRows |= !expected.rows().isEmpty() && !expected.rows().equals(List.of(List.of(0)));
      for (Cluster cluster : clusters) {
        Optional<String> fault =
            sample.rules().contains(Sample.Rule.COPIES_AGREE)
                ? differingCopies(sample, cluster)
                : fault(sample, call, expected, cluster);
        if (fault.isPresent()) {
          fail(sample, call, "On " + cluster.size() + " nodes, " + fault.get());
          return;
        }
        route = cluster.sampleCall().route();
      }
    }
    tally.agreed(sample, route.name(), foundRows);
  }

  private Optional<String> fault(
      Sample sample, int call, Unsharded.Effect expected, Cluster cluster) {
    Optional<String> fault;
    try {
      fault = wrongAnswer(sample, call, expected, cluster.run(sample, call));
    } catch (RuntimeException | StackOverflowError e) {
      boolean rightly =
          e instanceof InvalidValueException
              ? sample.rules().contains(Sample.Rule.MAY_REJECT_NULL_KEY)
              : expected.violates() && e instanceof DatabaseException;
      fault =
          rightly ? Optional.empty() : Optional.of("it threw " + e + ", caused by " + e.getCause());
    }
    CallReport report = cluster.sampleCall();

    Optional<String> wrongTable =
        sample.written() == null
            ? Optional.empty()
            : wrongTable(sample.written(), expected, cluster);
    return fault.or(() -> wrongTable).or(() -> wrongRoute(sample, report));
  }

  private Optional<String> differingCopies(Sample sample, Cluster cluster) {
    cluster.run(sample, 0);
    List<List<Object>> first = cluster.copies(sample.written()).getFirst();
    return wrongTable(sample.written(), new Unsharded.Effect(List.of(), first, false), cluster);
  }

  private Optional<String> wrongAnswer(
      Sample sample, int call, Unsharded.Effect expected, List<List<Object>> actual) {
    if (expected.violates()) {
      return Optional.of("it passed, but it violates a constraint.");
    }
    List<List<Object>> candidates =
        sample.unlimited() == null
            ? expected.rows()
            : unsharded.read(sample, sample.unlimited(), call);
    return Answers.agree(sample, vendor, expected.rows(), candidates, actual)
        ? Optional.empty()
        : Optional.of("the answer differs." + both(expected.rows(), actual));
  }

  private Optional<String> wrongTable(Table table, Unsharded.Effect expected, Cluster cluster) {
    spoilt = true;
    for (List<List<Object>> copy : cluster.copies(table)) {
      if (!Answers.sameRows(expected.table(), copy)) {
        return Optional.of(
            "these rows differ afterwards."
                + both(
                    Answers.without(expected.table(), copy),
                    Answers.without(copy, expected.table())));
      }
    }
    spoilt = !cluster.restore(table, expected.table());
    return spoilt ? Optional.of("it left a row where its key does not lead.") : Optional.empty();
  }

  private static Optional<String> wrongRoute(Sample sample, CallReport report) {
    if (report.route() == RouteKind.SCATTER && sample.annotation().isEmpty()) {
      return Optional.of("it visited every shard without saying so.");
    }
    boolean fansOut = report.route() != RouteKind.INDEX && report.nodes().size() > 1;
    return fansOut && sample.rules().contains(Sample.Rule.NEVER_FANS_OUT)
        ? Optional.of("it took locks on " + report.nodes())
        : Optional.empty();
  }

  private static String both(List<List<Object>> expected, List<List<Object>> actual) {
    return "\n  one database: "
        + expected.stream().map(Answers::text).toList()
        + "\n  the cluster:  "
        + actual.stream().map(Answers::text).toList();
  }

  private void fail(Sample sample, int call, String problem) {
    List<Table> used =
        tables.stream()
            .filter(
                table -> Pattern.compile("\\b" + table.name() + "\\b").matcher(sample.sql()).find())
            .toList();
    String script =
        used.stream()
            .flatMap(table -> Unsharded.script(table, vendor).stream())
            .collect(Collectors.joining(";\n", "", ";"));
    tally.failed(
        sample,
        """
        To repeat: -Dengines=%s -Drandom.collation=%s -Drandom.seed=%d -Drandom.sample=%d
        %sAs called: %s
        %s
        Schema and rows:
        %s%s
        """
            .formatted(
                vendor.engine(),
                vendor.collation(),
                seed,
                sample.number(),
                Program.method(sample),
                sample.inlined(sample.sql(), call, vendor),
                problem,
                Program.entities(used),
                script));
  }
}
