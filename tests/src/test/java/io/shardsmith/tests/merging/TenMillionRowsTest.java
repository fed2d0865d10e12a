package io.shardsmith.tests.merging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Streams far more rows than fit in the heap. It runs only with {@code -Dmerge.rows=10000000}. */
@EnabledIfSystemProperty(named = "merge.rows", matches = "\\d+")
class TenMillionRowsTest {
  private static final long ROWS = Long.getLong("merge.rows", 0);

  @ShardedDatabase(entities = Event.class)
  interface Log extends Database {
    Events events();
  }

  @Table("event")
  record Event(@Id @ShardKey long id, @LocalIndex long position, @LocalIndex String label) {}

  @Repository
  interface Events {
    @ScatterGather
    @Query("select * from event order by position")
    Stream<Event> byPosition();

    @ScatterGather
    @Query("select * from event order by label")
    Stream<Event> byLabel();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void inOrderFromFourNodesInASmallHeap(Databases databases) throws Exception {
    List<TestDatabase> nodes = databases.create(4, Collation.LINGUISTIC);
    try (Log log = ShardedLog.open(ClusterConfig.ofUrls(Databases.urls(nodes)))) {
      log.createSchema();
    }
    // A scatter reads whatever a node has, so the rows need not be where their keys belong.
    for (int node = 0; node < nodes.size(); node++) {
      nodes
          .get(node)
          .execute(
              """
              insert into event select n, n, 'event ' || lpad(n::text, 9, '0'), 0
              from generate_series(%d, %d, 4) n\
              """
                  .formatted(node, ROWS - 1),
              "analyze event");
    }

    var command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Xmx64m",
                "-Dmerge.rows=" + ROWS,
                "-cp",
                System.getProperty("java.class.path"),
                Reader.class.getName()));
    command.addAll(List.of(Databases.urls(nodes)));
    Process reader = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(reader.getInputStream().readAllBytes(), UTF_8);
    System.out.print(output);
    assertThat(reader.waitFor()).as(output).isZero();
  }

  /** The program with the small heap. */
  static final class Reader {
    private Reader() {}

    static void main(String[] urls) {
      try (Log log = ShardedLog.open(ClusterConfig.ofUrls(urls))) {
        read("by a number", log.events()::byPosition);
        read("by text under a collation", log.events()::byLabel);
      }
    }

    private static void read(String order, Supplier<Stream<Event>> query) {
      long start = System.nanoTime();
      var next = new AtomicLong();
      try (Stream<Event> events = query.get()) {
        events.forEach(event -> {
          if (event.position() != next.getAndIncrement()) {
            throw new AssertionError("out of order at " + event);
          }
        });
      }
      assertThat(next).hasValue(ROWS);
      System.out.printf("%,d rows %s in %.1f s%n", ROWS, order, (System.nanoTime() - start) / 1e9);
    }
  }
}
