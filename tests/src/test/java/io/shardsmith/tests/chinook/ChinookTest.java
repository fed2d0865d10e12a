package io.shardsmith.tests.chinook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.chinook.Layout.Observation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The Chinook store on 1, 4 and 7 nodes answers as it does on one ordinary database. */
@EnabledIfSystemProperty(
    named = "chinook.dir",
    matches = ".*",
    disabledReason = "give the folder of the Chinook CSV files with -Dchinook.dir")
class ChinookTest {
  private record Stores(Questions oracle, List<Layout> layouts) {}

  @AutoClose private static final PerEngine<Stores> STORES = new PerEngine<>(ChinookTest::load);

  @OnEachEngine
  void readsEqualTheOracle(Engine engine) {
    assertSameAnswers(STORES.on(engine), Call.READS);
  }

  @OnEachEngine
  void writesChangeWhatTheyChangeOnTheOracle(Engine engine) {
    assertSameAnswers(STORES.on(engine), Call.WRITES);
    assertSameAnswers(STORES.on(engine), Call.READS);
  }

  @OnEachEngine
  void aKeyedReadIsOneStatementToOneNode(Engine engine) {
    for (Layout layout : STORES.on(engine).layouts()) {
      for (Observation seen : observe(layout, RouteKind.KEY)) {
        assertThat(seen.report().nodes()).as(seen.report().method()).hasSize(1);
        assertThat(seen.wire()).as(seen.report().method()).hasSize(1);
        assertThat(seen.wire().getFirst()).as(seen.report().method()).hasSize(1);
      }
    }
  }

  @OnEachEngine
  void otherReadsReachOnlyTheNodesThatTheyNeed(Engine engine) {
    Layout seven = STORES.on(engine).layouts().getLast();
    var byEmail = new Call(RouteKind.INDEX, q -> q.invoicesByEmail("ftremblay@gmail.com"));
    var twoKeys = new Call(RouteKind.KEYS, q -> q.customers(List.of(1, 2)));

    assertThat(seven.observe(byEmail).wire()).hasSize(1);
    assertThat(seven.observe(twoKeys).wire()).hasSizeBetween(1, 2);
    assertThat(observe(seven, RouteKind.ANY))
        .allSatisfy(seen -> assertThat(seen.wire()).hasSize(1));
    assertThat(observe(seven, RouteKind.SCATTER))
        .allSatisfy(seen -> assertThat(seen.wire()).hasSize(7));
  }

  private static List<Observation> observe(Layout layout, RouteKind route) {
    return Call.READS.stream().filter(call -> call.route() == route).map(layout::observe).toList();
  }

  private static void assertSameAnswers(Stores stores, List<Call> calls) {
    assertSoftly(softly -> {
      for (Call call : calls) {
        Object expected = call.ask().apply(stores.oracle());
        // An empty list or a write of no rows would prove little.
        softly.assertThat(expected).isNotIn(List.of(), Set.of(), 0);
        for (Layout layout : stores.layouts()) {
          Observation seen = layout.observe(call);
          String name = seen.report().method() + " on " + layout.size() + " nodes";
          softly.assertThat(seen.answer()).as(name).isEqualTo(expected);
          softly.assertThat(seen.report().route()).as(name).isEqualTo(call.route());
        }
      }
    });
  }

  private static Stores load(Databases databases) {
    Oracle oracle = databases.oracle(databases.create());
    unshardedSchema(databases.engine()).forEach(oracle::update);
    List<List<TestDatabase>> clusters = Stream.of(1, 4, 7).map(databases::create).toList();
    try (var loading = new Databases(Engine.H2)) {
      List<Store.Loader> loaders = new ArrayList<>();
      for (List<TestDatabase> nodes : clusters) {
        var config = ClusterConfig.ofUrls(Databases.urls(nodes)).withPoolSize(2);
        Store store = loading.closeLater(ShardedStore.open(config));
        store.createSchema();
        loaders.add(store.loader());
      }
      new ChinookFiles(Path.of(System.getProperty("chinook.dir")), loading).load(oracle, loaders);
    }
    return new Stores(
        oracle.repository(Questions.class),
        clusters.stream().map(nodes -> new Layout(databases, nodes)).toList());
  }

  private static List<String> unshardedSchema(Engine engine) {
    try (InputStream in = ChinookTest.class.getResourceAsStream("unsharded.sql")) {
      String script = new String(in.readAllBytes(), UTF_8);
      return List.of(
          (engine == Engine.MARIADB ? script.replace("timestamp", "datetime") : script).split(";"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
