package io.shardsmith.admin.move.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Copies, compares and deletes rows, with values in the database's own form. Where tables are
 * listed, those that foreign keys name come first.
 */
public abstract sealed class Rows permits PostgresRows, MariaDbRows, H2Rows {
  /** How many rows there are, and the sum of a hash of each. */
  public record Checksum(long rows, String sum) {}

  public static Rows of(Dialect dialect) {
    return switch (dialect) {
      case POSTGRESQL -> new PostgresRows();
      case MARIADB -> new MariaDbRows();
      case H2 -> new H2Rows();
    };
  }

  /** Begins a transaction that reads all tables as of one moment, and locks no row. */
  public void beginSnapshot(Session session) {
    session.begin(Isolation.REPEATABLE_READ);
  }

  /** Begins a transaction that passes the guards of moves and of indexes. */
  public abstract void beginUnguarded(Session session);

  /** Why rows of these tables cannot be moved to or from this node, if they cannot. */
  public abstract Optional<String> findObstacle(Session session, List<LiveTable> tables);

  /** The parts that can each be copied in a transaction of their own. */
  public List<List<Selection>> parts(List<Selection> all) {
    return all.stream().map(List::of).toList();
  }

  public void copy(Session from, Session to, List<Selection> part, Meter meter) {
    part.forEach(rows -> insert(from, to, rows, rows.table().stored(), meter));
  }

  public long delete(Session session, List<Selection> part) {
    return part.reversed().stream().mapToLong(rows -> session.update(rows.delete())).sum();
  }

  /** Deletes those of the selected rows that these entries name. */
  public long deleteNamed(Session session, List<Selection> all, List<LogEntry> entries) {
    return delete(session, changedIn(all, entries));
  }

  /** Deletes exactly these entries of the log. */
  public void forget(Session source, List<LogEntry> applied) {
    InList ids = InList.in(applied.stream().map(LogEntry::id).toList(), SqlType.BIGINT);
    source.update(
        BoundSql.of(
            source.vendor(),
            out -> out.text("delete from " + LogEntry.LOG + " where id ").inList(ids)));
  }

  /**
   * Deletes rows that nobody else can change, in many small transactions.
   *
   * @param committed runs work in an unguarded transaction on the node, and commits it
   */
  public void purge(
      Node node, List<Selection> all, Consumer<Consumer<Session>> committed, Meter meter) {
    int batch = Math.min(keysAtOnce(), meter.step());
    for (Selection rows : all) {
      BoundSql keys = BoundSql.system(rows.select(keyOf(rows.table(), "")));
      try (Session reader = node.endpoint().borrow(Watch.NONE);
          Cursor cursor = reader.open(keys)) {
        for (List<LogEntry> some = next(cursor, rows.table(), batch);
            !some.isEmpty();
            some = next(cursor, rows.table(), batch)) {
          List<LogEntry> doomed = some;
          var deleted = new AtomicLong();
          committed.accept(session -> deleted.set(deleteNamed(session, all, doomed)));
          meter.add(deleted.get(), 0);
        }
      }
    }
  }

  /** Narrows the selections to the rows that these changes name. */
  public List<Selection> changedIn(List<Selection> all, List<LogEntry> changes) {
    Map<String, Set<String>> keys =
        changes.stream()
            .collect(groupingBy(LogEntry::table, Collectors.mapping(LogEntry::key, toSet())));
    return all.stream()
        .filter(rows -> keys.containsKey(rows.table().id()))
        .map(rows -> rows.and(hasKey(rows.table(), requireNonNull(keys.get(rows.table().id())))))
        .toList();
  }

  /** How many changes one statement is to name. */
  public int keysAtOnce() {
    return 500;
  }

  public Checksum checksum(Session session, Selection rows) {
    String sums = "count(*), coalesce(sum(" + hashOf(rows.table()) + "), 0)";
    return session
        .list(
            BoundSql.system(rows.select(sums)),
            row -> new Checksum(row.getLong(1), row.getString(2)))
        .getFirst();
  }

  /** Brings the planner's statistics up to date, where the database is slow to. */
  public void analyze(Session session, LiveTable table) {}

  /**
   * Lists {@code table_name}, column, type, declaration, whether in the key, and whether stored.
   */
  abstract String columnsQuery();

  String condition(TokenSet tokens) {
    return tokens.contains(Table.TOKEN_COLUMN);
  }

  /** An expression for a {@link LogEntry}'s key, on columns that have this prefix. */
  abstract String keyOf(LiveTable table, String prefix);

  /** The condition that a row has one of these keys. */
  abstract String hasKey(LiveTable table, Collection<String> keys);

  /** An expression for a number that depends on every value of a row. */
  abstract String hashOf(LiveTable table);

  String insertPreamble() {
    return "";
  }

  final void insert(
      Session from, Session to, Selection rows, List<LiveTable.Field> fields, Meter meter) {
    LiveTable table = rows.table();
    String insert =
        "insert into %s (%s) %s values (?%s)"
            .formatted(
                table.quoted(),
                table.quoteAll(fields),
                insertPreamble(),
                ", ?".repeat(fields.size() - 1));
    BatchPipe.run(from, to, rows, fields, insert, meter);
  }

  /** For keys that are each column's value in hexadecimal, with commas between. */
  static String anyKey(
      LiveTable table,
      Collection<String> keys,
      BiFunction<LiveTable.Field, byte[], String> literal) {
    List<LiveTable.Field> columns = table.key();
    boolean single = columns.size() == 1;
    var any =
        single
            ? new StringJoiner(", ", table.quoteAll(columns) + " in (", ")")
            : new StringJoiner(" or ");
    for (String key : keys) {
      String[] values = key.split(",", -1);
      var all = new StringJoiner(" and ");
      for (int i = 0; i < columns.size(); i++) {
        String value = literal.apply(columns.get(i), HexFormat.of().parseHex(values[i]));
        all.add(single ? value : table.quote(columns.get(i)) + " = " + value);
      }
      any.add(all.toString());
    }
    return any.toString();
  }

  /** Declares every index, in the variable that their guards read on MariaDB and H2. */
  public static String keepsAll(Session session) {
    return session
        .vendor()
        .declareKept(
            IndexState.readAll(session).stream().map(IndexState::signature).collect(joining(",")));
  }

  private static List<LogEntry> next(Cursor keys, LiveTable table, int most) {
    var some = new ArrayList<LogEntry>();
    while (some.size() < most && keys.next()) {
      some.add(new LogEntry(0, table.id(), keys.map(row -> row.getString(1))));
    }
    return some;
  }
}
