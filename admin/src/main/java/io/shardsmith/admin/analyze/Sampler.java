package io.shardsmith.admin.analyze;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.AnalysisOptions;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.TableShape;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Keeps a uniform sample of some columns, in memory that does not grow with the table. */
final class Sampler {
  /** At 16 bytes each. A very wide table gets fewer rows. */
  private static final int MOST_VALUES = 3_000_000;

  private final Endpoint database;
  private final AnalysisOptions options;
  private final Progress progress;

  /**
   * What was drawn.
   *
   * @param rows the table's, as the draw suggests
   */
  record Sample(List<Values> columns, long rows) {}

  Sampler(Endpoint database, AnalysisOptions options, Progress progress) {
    this.database = database;
    this.options = options;
    this.progress = progress;
  }

  /** All of the paths have the same hops. */
  Sample draw(TableShape table, long rows, List<KeyPath> paths) {
    int capacity = Math.min(options.sampleRows(), MOST_VALUES / paths.size());
    List<Values> columns =
        paths.stream()
            .map(path -> new Values(requireNonNull(path.column().type()), options.showValues()))
            .toList();
    var random = new SplittableRandom(0);
    long seen = 0;
    try (Session session = database.borrow(Watch.NONE)) {
      session.begin();
      if (session.vendor().dialect() != Dialect.H2) {
        session.execute("set transaction read only");
      }
      Draw draw = Draw.of(session, table, rows, capacity);
      for (String from : draw.sources()) {
        try (Cursor cursor = session.open(BoundSql.system(select(from, paths)))) {
          while (cursor.next()) {
            // Old statistics can bring many more rows than were asked for.
            long slot = seen < capacity ? seen : random.nextLong(seen + 1);
            for (int i = 0; slot < capacity && i < paths.size(); i++) {
              int position = i + 1;
              ColumnShape column = paths.get(i).column();
              columns.get(i).set((int) slot, cursor.map(row -> column.read(row, position)));
            }
            progress.update("sampling " + table.name(), Math.min(++seen, capacity), capacity);
          }
        }
      }
      return new Sample(columns, Math.round((double) seen / draw.share()));
    }
  }

  private static String select(String from, List<KeyPath> paths) {
    List<KeyPath.Hop> hops = paths.getFirst().hops();
    String columns =
        paths.stream().map(path -> expression(hops.size(), path.column())).collect(joining(", "));
    String joins =
        IntStream.range(0, hops.size()).mapToObj(i -> join(i, hops.get(i))).collect(joining());
    List<ColumnShape> needed =
        hops.isEmpty()
            ? paths.stream().map(KeyPath::column).toList()
            : hops.getFirst().reference().columns();
    String inner = needed.stream().map(ColumnShape::quoted).collect(joining(", "));
    // The limit keeps MariaDB from joining every row first, and sampling afterwards.
    String limit = hops.isEmpty() ? "" : " limit " + Integer.MAX_VALUE;
    return "select %s from (select %s from %s%s) t0%s"
        .formatted(columns, inner, from, limit, joins);
  }

  /** Text that is too long for a key is only fetched far enough to tell. */
  private static String expression(int alias, ColumnShape column) {
    String name = "t" + alias + "." + column.quoted();
    boolean mayBeLong = column.size() == 0 || column.size() > Values.LONGEST;
    return column.type() == SqlType.TEXT && mayBeLong
        ? "left(" + name + ", " + (Values.LONGEST + 1) + ")"
        : name;
  }

  private static String join(int from, KeyPath.Hop hop) {
    List<ColumnShape> own = hop.reference().columns();
    List<String> theirs = hop.reference().targetColumns();
    return IntStream.range(0, own.size())
        .mapToObj(i ->
            "t%s.%s = t%s.%s"
                .formatted(
                    from,
                    own.get(i).quoted(),
                    from + 1,
                    hop.target().column(theirs.get(i)).orElseThrow().quoted()))
        .collect(
            joining(
                " and ", " left join " + hop.target().quoted() + " t" + (from + 1) + " on ", ""));
  }
}
