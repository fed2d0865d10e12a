package io.shardsmith.tests.values;

import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.values.Cabinet.Copy;
import io.shardsmith.tests.values.Cabinet.Drawers;
import io.shardsmith.tests.values.Cabinet.Primitives;
import io.shardsmith.tests.values.Cabinet.Specimen;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.platform.commons.support.ReflectionSupport;

/** What is written in New York is read back unchanged in Tokyo. */
class RoundTripTest {
  @AutoClose
  private static final PerEngine<ClusterConfig> CLUSTERS = new PerEngine<>(RoundTripTest::form);

  private ClusterConfig config;

  private static ClusterConfig form(Databases databases) {
    var config = ClusterConfig.ofUrls(databases.createUrls(2)).withPoolSize(2);
    try (Cabinet cabinet = ShardedCabinet.open(config)) {
      cabinet.createSchema();
    }
    return config;
  }

  @BeforeEach
  void useTheCluster(Engine engine) {
    config = CLUSTERS.on(engine);
  }

  @OnEachEngine
  void oneRowAtATime() {
    write(drawers -> specimens(0).forEach(drawers::add));
    read((drawers, softly) ->
        forEachEdge(
            0, (id, edge) -> assertHolds(softly, drawers.specimen(id).orElseThrow(), edge, id)));
  }

  @OnEachEngine
  void inABatchAndThroughMerges() {
    write(drawers -> drawers.addAll(specimens(1000)));
    read((drawers, softly) -> {
      List<Specimen> merged = drawers.between(1000, 2000);
      List<Specimen> gathered = new ArrayList<>(drawers.gatheredBetween(1000, 2000));
      gathered.sort(Comparator.comparingLong(Specimen::id));
      forEachEdge(
          1000,
          (id, edge) -> {
            assertHolds(softly, merged.get(id - 1000), edge, id);
            assertHolds(softly, gathered.get(id - 1000), edge, id);
          });
    });
  }

  @OnEachEngine
  void throughTheReplicationLog() {
    Map<Integer, Edge> edges = new TreeMap<>();
    forEachEdge(2000, edges::put);
    edges.values().removeIf(edge -> !edge.fits(Copy.class));
    write(drawers -> {
      drawers.addAll(specimens(2000));
      drawers.addCopies(
          edges.keySet().stream().map(id -> edges.get(id).writtenIn(Copy.class, id)).toList());
    });
    read((drawers, softly) ->
        edges.forEach((id, edge) -> assertHolds(softly, drawers.copyBeside(id), edge, id)));
  }

  @OnEachEngine
  void aValueThatCannotBeStoredIsRefused() {
    read((drawers, softly) -> {
      int id = 3000;
      for (Edge edge : Edge.DOUBTFUL) {
        Specimen specimen = edge.writtenIn(Specimen.class, ++id);
        Throwable refusal = catchThrowable(() -> drawers.add(specimen));
        if (refusal == null) {
          assertHolds(softly, drawers.specimen(id).orElseThrow(), edge, id);
        } else {
          softly.assertThat(refusal).as("%s", edge).isInstanceOf(ShardsmithException.class);
          softly.assertThat(drawers.specimen(id)).as("%s", edge).isEmpty();
        }
      }
    });
  }

  @OnEachEngine
  void primitives() {
    List<Primitives> rows =
        List.of(
            new Primitives(1, false, (byte) 0, (short) 0, 0, 0, 0, ' '),
            new Primitives(
                2, true, Byte.MIN_VALUE, Short.MIN_VALUE, Long.MIN_VALUE, 0.1f, 0.1, 'é'));
    write(drawers -> drawers.addPrimitives(rows));
    read((drawers, softly) ->
        rows.forEach(row -> softly.assertThat(drawers.primitives(row.id())).isEqualTo(row)));
  }

  private void write(Consumer<Drawers> writer) {
    Zones.in(
        "America/New_York",
        () -> ShardedCabinet.open(config),
        cabinet -> writer.accept(cabinet.drawers()));
  }

  private void read(BiConsumer<Drawers, SoftAssertions> reader) {
    Zones.in(
        "Asia/Tokyo",
        () -> ShardedCabinet.open(config),
        cabinet -> assertSoftly(softly -> reader.accept(cabinet.drawers(), softly)));
  }

  private static List<Specimen> specimens(int firstId) {
    List<Specimen> specimens = new ArrayList<>();
    forEachEdge(firstId, (id, edge) -> specimens.add(edge.writtenIn(Specimen.class, id)));
    return specimens;
  }

  private static void forEachEdge(int firstId, BiConsumer<Integer, Edge> action) {
    for (int i = 0; i < Edge.STORABLE.size(); i++) {
      action.accept(firstId + i, Edge.STORABLE.get(i));
    }
  }

  private static void assertHolds(SoftAssertions softly, Record actual, Edge edge, int id) {
    softly
        .assertThat(comparable(actual))
        .as("%s", edge)
        .isEqualTo(comparable(edge.readFrom(actual.getClass(), id)));
  }

  /** The components that are not null, in a form that {@code equals} compares exactly. */
  private static Map<String, Object> comparable(Record row) {
    Map<String, Object> values = new TreeMap<>();
    for (RecordComponent component : row.getClass().getRecordComponents()) {
      String name = component.getName();
      switch (ReflectionSupport.invokeMethod(component.getAccessor(), row)) {
        case null -> {}
        case byte[] bytes -> values.put(name, ByteBuffer.wrap(bytes));
        // A decimal with no stated scale comes back with the database's.
        case BigDecimal free when name.equals("freeDecimal") ->
            values.put(name, free.stripTrailingZeros());
        case Object value -> values.put(name, value);
      }
    }
    return values;
  }
}
