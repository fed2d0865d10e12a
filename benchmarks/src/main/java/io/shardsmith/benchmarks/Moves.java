package io.shardsmith.benchmarks;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.Move;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;

/** Times moves of all of a table's rows from one node to another, and back. */
final class Moves {
  private static final List<Range<Integer>> ALL =
      List.of(new Range<>(Long.MIN_VALUE, Long.MAX_VALUE, 0));
  private static final int WRITES_PER_SECOND = 1000;
  private static final int WRITERS = 8;

  private final List<TestDatabase> nodes;
  private final Diary diary;
  private final Mover mover;
  private final Map<String, Long> stepStarts = new ConcurrentHashMap<>();
  private int owner = 1;

  Moves(Databases databases, int rows) {
    this.nodes = databases.create(2);
    var config = ClusterConfig.ofUrls(Databases.urls(nodes)).withPoolSize(WRITERS);
    this.diary = databases.closeLater(ShardedDiary.open(config));
    diary.createSchema();
    Progress steps =
        (task, _, _) -> stepStarts.putIfAbsent(task.replaceFirst(".*: ", ""), System.nanoTime());
    this.mover = new Mover(databases.closeLater(new AdminCluster(config, steps)));
    mover.run(
        List.of(new Move("event", 2, 1, List.of(new Range<>(0, Long.MAX_VALUE, 1)))),
        Throttle.NONE);
    // No client reads these, so any token will do.
    nodes
        .getFirst()
        .execute(
            """
            insert into event (account, id, happened, cents, note, shardsmith_token)
            select -1 - n / 50, n, now() - n * interval '1 second', n %% 1000, md5(n::text), hashint8extended(n / 50, 0)
            from generate_series(1::bigint, %d) n\
            """
                .formatted(rows),
            "vacuum analyze");
  }

  /** A move beside a text COPY between the same databases, into a table with the same key. */
  String timeCopy() throws SQLException {
    double before = barePipeSeconds();
    long start = System.nanoTime();
    move();
    double whole = secondsBetween(start, System.nanoTime());
    double toFlip = secondsBetween(start, startOf("telling the other nodes"));
    nodes.forEach(node -> node.execute("vacuum analyze"));
    double after = barePipeSeconds();
    double bare = (before + after) / 2;
    return String.format(
        Locale.ROOT,
        """
        Bare COPY pipe: %.1f s before the move, %.1f s after. Heap limit: %d MB.
        Move to its flip: %.1f s, %.2f×. With the source cleaned: %.1f s, %.2f×.
        Waiting for leases %.1f s, copying %.1f s, checking %.1f s, cleaning %.1f s.\
        """,
        before,
        after,
        Runtime.getRuntime().maxMemory() >> 20,
        toFlip,
        toFlip / bare,
        whole,
        whole / bare,
        secondsBetween(start, startOf("announcing to the target")),
        secondsBetween(startOf("copying"), startOf("checking the copy")),
        secondsBetween(startOf("checking the copy"), startOf("waiting for transactions to end")),
        whole - toFlip);
  }

  /**
   * The longest write in each move, and in as long a time with no move. All writes are to the
   * moving rows.
   */
  String timeStalls(int moves) throws InterruptedException {
    var longest = new AtomicLong();
    var stop = new AtomicBoolean();
    var table =
        new StringJoiner("\n")
            .add("| Move | Frozen, ms | Longest write, ms | The same with no move |")
            .add("| --- | ---: | ---: | ---: |");
    List<CompletableFuture<Void>> writers =
        IntStream.range(0, WRITERS)
            .mapToObj(writer ->
                CompletableFuture.runAsync(
                    () -> write(writer, longest, stop), work -> new Thread(work).start()))
            .toList();
    Thread.sleep(Duration.ofSeconds(5));
    for (int i = 1; i <= moves; i++) {
      longest.set(0);
      long start = System.nanoTime();
      move();
      long during = longest.getAndSet(0);
      Thread.sleep(Duration.ofNanos(System.nanoTime() - start));
      double frozen = 1e3 * secondsBetween(startOf("freezing"), startOf("telling the other nodes"));
      table.add(
          String.format(
              Locale.ROOT,
              "| %d | %.1f | %.1f | %.1f |",
              i,
              frozen,
              during / 1e6,
              longest.get() / 1e6));
    }
    stop.set(true);
    writers.forEach(CompletableFuture::join);
    return table.toString();
  }

  private void write(int writer, AtomicLong longest, AtomicBoolean stop) {
    long due = System.nanoTime();
    for (long n = 0; !stop.get(); n++) {
      due += 1_000_000_000L * WRITERS / WRITES_PER_SECOND;
      LockSupport.parkNanos(due - System.nanoTime());
      long account = n / 2 % 1000 * WRITERS + writer;
      long start = System.nanoTime();
      if (n % 2 == 0) {
        diary.events().add(new Diary.Event(account, n, Instant.EPOCH, 0, "new"));
      } else {
        diary.events().raise(account, n - 1);
      }
      longest.accumulateAndGet(System.nanoTime() - start, Math::max);
    }
  }

  private void move() {
    stepStarts.clear();
    mover.run(List.of(new Move("event", owner, 3 - owner, ALL)), Throttle.NONE);
    owner = 3 - owner;
  }

  private double barePipeSeconds() throws SQLException {
    TestDatabase target = nodes.get(2 - owner);
    target.execute("create table bare (like event including all)", "checkpoint");
    long start = System.nanoTime();
    try (Connection from = nodes.get(owner - 1).connect();
        Connection to = target.connect()) {
      CopyOut out = from.unwrap(PGConnection.class).getCopyAPI().copyOut("copy event to stdout");
      CopyIn in = to.unwrap(PGConnection.class).getCopyAPI().copyIn("copy bare from stdin");
      for (byte[] row = out.readFromCopy(); row != null; row = out.readFromCopy()) {
        in.writeToCopy(row, 0, row.length);
      }
      in.endCopy();
    }
    double seconds = secondsBetween(start, System.nanoTime());
    target.execute("drop table bare", "checkpoint");
    return seconds;
  }

  private long startOf(String step) {
    return requireNonNull(stepStarts.get(step), step);
  }

  private static double secondsBetween(long start, long end) {
    return (end - start) / 1e9;
  }
}
