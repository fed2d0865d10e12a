package io.shardsmith.admin.analyze;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.TableShape;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Gatherers;

/**
 * A way to give each row of a table the same chance, which reads as little of it as it can.
 *
 * @param sources what follows {@code from}, for each statement
 * @param share the chance
 */
record Draw(List<String> sources, double share) {
  /** Reading this many rows for each that is kept makes up for rows that lie together. */
  private static final int ROWS_READ_FOR_ONE = 50;

  private static final int IDS_IN_A_STATEMENT = 900;
  private static final double SPARSEST_IDS = 0.05;

  static Draw of(Session session, TableShape table, long rows, int wanted) {
    double share = (double) wanted / (double) rows;
    if (share >= 1) {
      return new Draw(List.of(table.quoted()), 1);
    }
    double read = Math.min(1, share * ROWS_READ_FOR_ONE);
    if (session.vendor().dialect() == Dialect.POSTGRESQL) {
      String pages = " tablesample system (" + literal(100 * read) + ")";
      return new Draw(
          List.of(table.quoted() + pages + " where random() < " + literal(share / read)), share);
    }
    return (read < 1 ? byId(session, table, rows, share) : Optional.<Draw>empty())
        .orElse(new Draw(List.of(table.quoted() + " where rand() < " + literal(share)), share));
  }

  /** The other databases cannot sample pages, but can look up random ids, if few are unused. */
  private static Optional<Draw> byId(Session session, TableShape table, long rows, double share) {
    List<ColumnShape> key = table.primaryKey();
    if (key.size() != 1
        || (key.getFirst().type() != SqlType.INTEGER && key.getFirst().type() != SqlType.BIGINT)) {
      return Optional.empty();
    }
    String id = key.getFirst().quoted();
    double[] ends =
        session
            .list(
                BoundSql.system("select min(%s), max(%1$s) from %s".formatted(id, table.quoted())),
                row -> new double[] {row.getDouble(1), row.getDouble(2)})
            .getFirst();
    double span = ends[1] - ends[0] + 1;
    // Past 2^53, a double no longer counts ids exactly.
    if ((double) rows / span < SPARSEST_IDS || Math.abs(ends[0]) + span > 0x1p53) {
      return Optional.empty();
    }
    long[] ids =
        new SplittableRandom(0)
            .longs((long) Math.ceil(span * share), (long) ends[0], (long) ends[1] + 1)
            .sorted()
            .distinct()
            .toArray();
    String start = table.quoted() + " where " + id + " in (";
    List<String> sources =
        Arrays.stream(ids)
            .mapToObj(Long::toString)
            .gather(Gatherers.windowFixed(IDS_IN_A_STATEMENT))
            .map(some -> some.stream().collect(joining(", ", start, ")")))
            .toList();
    return Optional.of(new Draw(sources, ids.length / span));
  }

  private static String literal(double value) {
    return new BigDecimal(value, MathContext.DECIMAL32).toPlainString();
  }
}
