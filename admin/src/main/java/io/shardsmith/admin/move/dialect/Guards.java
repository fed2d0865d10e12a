package io.shardsmith.admin.move.dialect;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.transaction.Recovery;
import io.shardsmith.runtime.vendor.Vendor;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The triggers of one node that refuse a change to a row which it does not own or has frozen, and
 * log changes to those that it is sending. They follow the node's own map and moves, which a client
 * may change, and look there only for <em>watched</em> tokens, so that other writes stay fast.
 */
public abstract sealed class Guards permits PostgresGuards, MariaDbGuards, H2Guards {
  /** Starts the names of their triggers and functions. */
  static final String PREFIX = "shardsmith_move_";

  private static final Duration FIRST_PAUSE = Duration.ofNanos(200_000);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);

  final Node node;
  final Vendor vendor;
  final Rows rows;

  /** The generation of the mover that they serve. A later one's guards are never replaced. */
  final long generation;

  Guards(Node node, long generation) {
    this.node = node;
    this.vendor = node.endpoint().vendor();
    this.rows = Rows.of(vendor.dialect());
    this.generation = generation;
  }

  public static Guards on(Node node, long generation) {
    return switch (node.endpoint().vendor().dialect()) {
      case POSTGRESQL -> new PostgresGuards(node, generation);
      case MARIADB -> new MariaDbGuards(node, generation);
      case H2 -> new H2Guards(node, generation);
    };
  }

  /** Whether the node has ever sent a range. If not, no client can think that it owns another's. */
  public final boolean exist() {
    return node.run(NodeSchema::read).tables().containsKey(LogEntry.LOG);
  }

  /**
   * Guards a group's tables as the node's map and moves now stand.
   *
   * @param ddl runs a statement that may have to wait for a table's lock
   */
  public final void install(String group, List<LiveTable> tables, Consumer<String> ddl) {
    MapStore.Report report = node.run(MapStore::report);
    var watched = new TreeMap<String, TokenSet>();
    report
        .ranges()
        .forEach((name, ranges) -> {
          Stream<Range<Integer>> leaving =
              report.transfers().stream()
                  .filter(it -> it.group().equals(name) && it.source() == node.number())
                  .flatMap(it -> it.ranges().stream());
          Stream<Range<Integer>> foreign =
              ranges.stream().filter(it -> it.owner() != node.number());
          watched.put(name, TokenSet.of(Stream.concat(foreign, leaving).toList()));
        });
    boolean sending =
        report.transfers().stream().anyMatch(it -> it.stage() == Transfer.Stage.SENDING);
    install(group, tables, watched, sending, ddl);
  }

  abstract void install(
      String group,
      List<LiveTable> tables,
      Map<String, TokenSet> watched,
      boolean sending,
      Consumer<String> ddl);

  /** Ends logging, where that does not follow the move's stage by itself. */
  public void stopLogging(Consumer<String> ddl) {}

  /** Waits for the transactions that wrote to these tables before their guards were installed. */
  public abstract void awaitUnguardedWriters(List<LiveTable> tables, Watch watch);

  /** Waits for the transactions that the guards have let write to a range that is being sent. */
  public abstract void awaitAdmittedWriters(List<LiveTable> tables, Watch watch);

  /** Waits at least for the statements that are now writing to these tables. */
  public abstract void awaitRunningWrites(List<LiveTable> tables, Watch watch);

  /** Waits until a query lists none of the work that it lists now. */
  final void waitOut(Supplier<List<?>> listing, Watch watch) {
    var unfinished = new HashSet<Object>(listing.get());
    for (Duration pause = FIRST_PAUSE;
        !unfinished.isEmpty();
        pause = pause.multipliedBy(5).dividedBy(4)) {
      pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE;
      watch.pause(pause, node.name());
      unfinished.retainAll(new HashSet<>(listing.get()));
    }
  }

  final void awaitPrepared(Watch watch) {
    waitOut(() -> Recovery.preparedOn(node), watch);
  }

  final List<String> list(String query) {
    return node.run(session -> session.list(BoundSql.system(query), row -> row.getString(1)));
  }

  /** An expression for the group of a trigger's row. */
  static String groupOf(LiveTable table, String group, String row) {
    return table.isShared() ? row + LiveTable.GROUP_COLUMN : LiveTable.literal(group);
  }
}
