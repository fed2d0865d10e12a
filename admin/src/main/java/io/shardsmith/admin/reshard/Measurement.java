package io.shardsmith.admin.reshard;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.plan.Census;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Measures where a group's rows are among its tokens. It weighs the rows themselves, since a
 * table's size on disk still counts those that an earlier move took away.
 */
final class Measurement {
  /** Past this many rows in a group, a random sample stands for them. */
  private static final int SAMPLE = 400_000;

  /** So that a table of few, large rows still counts rightly. */
  private static final int LEAST_FROM_A_TABLE = 2_000;

  /** About what a row's header and token take. */
  private static final int ROW_BYTES = 32;

  private final Contents contents;
  private final long wanted;

  private Measurement(Contents contents, long wanted) {
    this.contents = contents;
    this.wanted = wanted;
  }

  /** Asks the owners of these ranges, which are in order, and no other node. */
  static Census of(AdminCluster cluster, Contents contents, List<Range<Integer>> ranges) {
    List<Node> owners =
        cluster.nodes().stream()
            .filter(node -> !Ranges.ownedBy(node.number(), ranges).isEmpty())
            .toList();
    var measurement = new Measurement(contents, SAMPLE / Math.max(1, owners.size()));
    List<List<Census.Count>> counts =
        Parallel.map(
            owners,
            node ->
                node.run(
                    session -> measurement.count(session, Ranges.ownedBy(node.number(), ranges))));
    return new Census(counts.stream().flatMap(List::stream).toList());
  }

  private List<Census.Count> count(Session session, List<Range<Integer>> owned) {
    String within =
        " where shardsmith_token between "
            + owned.getFirst().first()
            + " and "
            + owned.getLast().last();
    // Inside a transaction, a cursor fetches in parts and leaves the session open.
    session.begin();
    var rowsByTable = new LinkedHashMap<String, Long>();
    for (String table : contents.columnsByTable().keySet()) {
      String count = "select count(*) from " + session.vendor().quote(table) + within;
      rowsByTable.put(
          table, session.list(BoundSql.system(count), row -> row.getLong(1)).getFirst());
    }
    double all = rowsByTable.values().stream().mapToDouble(rows -> rows).sum();
    var counts = new ArrayList<Census.Count>();
    rowsByTable.forEach((table, rows) -> {
      if (rows > 0) {
        double chance = Math.max((double) wanted / all, (double) LEAST_FROM_A_TABLE / rows);
        counts.addAll(sample(session, table, within, rows, chance));
      }
    });
    return counts;
  }

  private List<Census.Count> sample(
      Session session, String table, String within, long rows, double chance) {
    Vendor vendor = session.vendor();
    String random =
        switch (vendor.dialect()) {
          case POSTGRESQL -> "random()";
          case MARIADB, H2 -> "rand()";
        };
    String query =
        "select shardsmith_token, count(*), sum(%s) from %s%s%s group by shardsmith_token"
            .formatted(
                contents.columnsByTable().getOrDefault(table, List.of()).stream()
                    .map(column -> bytesOf(vendor, column))
                    .collect(joining(" + ", ROW_BYTES + " + ", "")),
                vendor.quote(table),
                within,
                chance < 1 ? " and " + random + " < " + chance : "");
    var found = new ArrayList<Census.Count>();
    try (Cursor tokens = session.open(BoundSql.system(query))) {
      while (tokens.next()) {
        found.add(
            tokens.map(row -> new Census.Count(row.getLong(1), row.getLong(2), row.getLong(3), 1)));
      }
    }
    if (chance < 1) {
      double scale = (double) rows / (double) found.stream().mapToLong(Census.Count::rows).sum();
      found.replaceAll(it -> new Census.Count(it.token(), it.rows(), it.bytes(), scale));
    }
    return found;
  }

  private static String bytesOf(Vendor vendor, Column column) {
    return switch (column.type()) {
      case BOOLEAN, SMALLINT, INTEGER, REAL, DATE -> "4";
      case BIGINT, DOUBLE, DECIMAL, TIME, TIMESTAMP, INSTANT -> "8";
      case UUID -> "16";
      case TEXT, JSON, BINARY -> {
        String length =
            switch (vendor.dialect()) {
              case POSTGRESQL -> "pg_column_size(%s)";
              case MARIADB -> "octet_length(%s)";
              case H2 ->
                  column.type() == SqlType.BINARY
                      ? "octet_length(%s)"
                      : "char_length(cast(%s as varchar))";
            };
        yield "coalesce(" + length.formatted(vendor.quote(column.name())) + ", 0)";
      }
    };
  }
}
