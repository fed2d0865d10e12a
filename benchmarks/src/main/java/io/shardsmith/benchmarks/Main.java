package io.shardsmith.benchmarks;

import io.shardsmith.benchmarks.contestant.Contestant;
import io.shardsmith.benchmarks.contestant.HandRouted;
import io.shardsmith.benchmarks.contestant.Pools;
import io.shardsmith.benchmarks.contestant.ShardingSphere;
import io.shardsmith.benchmarks.contestant.ShardsmithContestant;
import io.shardsmith.benchmarks.shapes.Shapes;
import io.shardsmith.benchmarks.shapes.ShardedStore;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.sql.DataSource;

/** Loads the shop for each contestant, races them, and prints the table. */
public final class Main {
  /** The pools' and the driver's code is compiled once, for all workloads. */
  private static final Duration FIRST_WARM_UP = Duration.ofSeconds(10);

  private static final int ROWS_UNDER_WRITES = 100_000;

  /** Further clients wait for a connection, as they would in a server. */
  private static final int MOST_BUSY_CLIENTS = 4;

  private Main() {}

  public static void main(String[] arguments)
      throws InterruptedException, IOException, SQLException {
    Options options = Options.parse(arguments);
    try (var databases = new Databases(options.shapes().orElse(Engine.POSTGRESQL));
        var turns = Turns.of(options.clients(), options.virtual())) {
      if (options.outages() > 0) {
        new Outages(databases, turns).run(options.outages());
        return;
      }
      List<TestDatabase> nodes = databases.create(options.nodes());
      List<Proxy> proxies =
          options.latency().isZero() ? List.of() : nodes.stream().map(databases::proxy).toList();
      String[] urls = proxies.isEmpty() ? Databases.urls(nodes) : Proxy.urls(proxies);
      var stage = new Stage(options, databases, List.of(urls), proxies, turns);
      if (options.copiedRows() > 0) {
        IO.println(new Moves(databases, options.copiedRows()).timeCopy());
      } else if (options.stalls() > 0) {
        IO.println(new Moves(databases, ROWS_UNDER_WRITES).timeStalls(options.stalls()));
      } else if (options.shapes().isPresent()) {
        raceShapes(stage);
      } else if (options.messageRounds() > 0) {
        timeMessages(stage);
      } else if (options.idle().isPositive()) {
        stage.openShardsmith(stage.openPools());
        IO.println(idleCost(options.idle()));
      } else {
        race(stage, databases.oracle(nodes.getFirst()));
      }
    }
  }

  /** What every kind of run stands on. */
  private record Stage(
      Options options, Databases databases, List<String> urls, List<Proxy> proxies, Turns turns) {
    /** An indexed write holds two connections, and Shardsmith gives scatters half of a pool. */
    int connections() {
      return 4 * Math.min(options.clients(), MOST_BUSY_CLIENTS);
    }

    Pools openPools() {
      return databases.closeLater(Pools.open(urls, connections()));
    }

    Contestant openShardsmith(Pools pools) {
      return databases.closeLater(
          new ShardsmithContestant(pools, options.metrics(), options.ranges()));
    }

    void addLatency() {
      proxies.forEach(proxy -> proxy.delay(options.latency()));
    }
  }

  private static void race(Stage stage, Oracle node) throws IOException, InterruptedException {
    Options options = stage.options();
    Pools pools = stage.openPools();
    List<Contestant> contestants =
        List.of(stage.openShardsmith(pools), new HandRouted(pools), new ShardingSphere(pools));
    pools.execute("vacuum analyze");
    stage.addLatency();
    if (options.starts() > 0) {
      IO.println(StartUps.time(stage.urls(), options.starts()));
      return;
    }
    IO.println(caption(options, node));
    IO.println(Report.HEADER);
    var headline = new ArrayList<Double>();
    Duration extraWarmUp = FIRST_WARM_UP;
    for (Workload workload : options.workloads()) {
      var race = new Race(workload, contestants, stage.turns());
      race.checkAnswers();
      race.run(options.time().dividedBy(2).plus(extraWarmUp));
      List<List<Slice>> slices = race.run(options.time());
      IO.println(Report.row(workload.name(), slices.get(0), slices.get(1), slices.get(2)));
      if (Workload.HEADLINE.contains(workload.name())) {
        headline.add(Report.medianSpeedRatio(slices.get(0), slices.get(2)));
      }
      extraWarmUp = Duration.ZERO;
    }
    if (headline.size() == Workload.HEADLINE.size()) {
      IO.println(Report.geometricMean(headline));
    }
  }

  private static void raceShapes(Stage stage) {
    Pools pools = stage.openPools();
    var config =
        ClusterConfig.ofDataSources(pools.nodes().toArray(DataSource[]::new))
            .withPoolSize(pools.connections());
    var shapes = new Shapes(stage.databases().closeLater(ShardedStore.open(config)), pools.nodes());
    IO.println(Report.PAIR_HEADER);
    Duration time = stage.options().time();
    Duration extraWarmUp = FIRST_WARM_UP.dividedBy(2);
    for (Shapes.Shape shape : shapes.all()) {
      if (!shape.shardsmith().apply(1).equals(shape.jdbc().apply(1))) {
        throw new IllegalStateException("The answers to " + shape.name() + " differ");
      }
      var lanes = List.of(new Turns.Lane(shape.shardsmith()), new Turns.Lane(shape.jdbc()));
      stage.turns().run(lanes, time.dividedBy(2).plus(extraWarmUp));
      List<List<Slice>> slices = stage.turns().run(lanes, time);
      IO.println(Report.pairRow(shape.name(), slices.get(0), slices.get(1)));
      extraWarmUp = Duration.ZERO;
    }
  }

  private static void timeMessages(Stage stage) throws InterruptedException {
    Options options = stage.options();
    var config =
        ClusterConfig.ofUrls(stage.urls().toArray(String[]::new)).withPoolSize(stage.connections());
    Ledger ledger = stage.databases().closeLater(ShardedLedger.open(config));
    ledger.createSchema();
    stage.addLatency();
    IO.println(
        new Deliveries(ledger, stage.turns().threads(), options.clients())
            .run(options.messageRounds()));
    if (options.idle().isPositive()) {
      // A relay stays alert for a moment after its last message.
      Thread.sleep(Duration.ofSeconds(3));
      IO.println(idleCost(options.idle()));
    }
  }

  private static String idleCost(Duration time) throws InterruptedException {
    Usage before = Usage.now(Usage.allButTheHarness());
    Thread.sleep(time);
    double share =
        100.0 * Usage.now(Usage.allButTheHarness()).cpuNanosSince(before) / time.toNanos();
    return String.format(
        Locale.ROOT, "Over %d s, an idle client used %.2f%% of a core.", time.toSeconds(), share);
  }

  private static String caption(Options options, Oracle node) {
    return """
    Nodes: %d, on PostgreSQL %s. Clients: %d. Added latency: %d ms. Metrics: %s. Java %s on %d %s cores.
    Each triple is Shardsmith / hand-routed JDBC / ShardingSphere.
    """
        .formatted(
            options.nodes(),
            node.list(String.class, "show server_version").getFirst(),
            options.clients(),
            options.latency().toMillis(),
            options.metrics() ? "on" : "off",
            System.getProperty("java.version"),
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.arch"));
  }
}
