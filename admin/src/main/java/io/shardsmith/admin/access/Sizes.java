package io.shardsmith.admin.access;

import io.shardsmith.admin.Status.Size;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measures tables, at a cost that does not grow past a bound. */
public final class Sizes {
  private static final int MOST_COUNTED = 500_000;

  private Sizes() {}

  /** By node's name, in the nodes' order. */
  public static Map<String, Size> of(List<Node> nodes, String table) {
    List<Size> sizes = Parallel.map(nodes, node -> node.run(session -> of(session, table)));
    var byNode = new LinkedHashMap<String, Size>();
    nodes.forEach(node -> byNode.put(node.name(), sizes.get(byNode.size())));
    return byNode;
  }

  public static Size sum(Collection<Size> sizes) {
    return sizes.stream().reduce(Size.ZERO, Size::plus);
  }

  private static Size of(Session session, String table) {
    return of(session, table, session.vendor().quote(table));
  }

  /** For a table of any name, which {@code quoted} gives as SQL. */
  public static Size of(Session session, String table, String quoted) {
    List<Size> listed =
        session.list(
            BoundSql.system(statistics(session.vendor().dialect()), table),
            row -> new Size(row.getLong(1), true, row.getLong(2)));
    if (listed.isEmpty()) {
      return Size.ZERO;
    }
    Size estimate = listed.getFirst();
    String count =
        "select count(*) from (select 1 as one from %s limit %d) counted"
            .formatted(quoted, MOST_COUNTED);
    long rows = session.list(BoundSql.system(count), row -> row.getLong(1)).getFirst();
    return rows < MOST_COUNTED
        ? new Size(rows, false, estimate.bytes())
        : new Size(Math.max(rows, estimate.rows()), true, estimate.bytes());
  }

  private static String statistics(Dialect dialect) {
    return switch (dialect) {
      case POSTGRESQL ->
          """
          select greatest(reltuples::bigint, pg_stat_get_live_tuples(oid)), pg_total_relation_size(oid)
          from pg_class where oid = to_regclass(quote_ident(?))\
          """;
      case MARIADB ->
          """
          select table_rows, data_length + index_length from information_schema.tables
          where table_schema = database() and table_name = ?\
          """;
      case H2 ->
          """
          select row_count_estimate, db_object_total_size('TABLE', table_schema, table_name)
          from information_schema.tables
          where table_schema = current_schema and ? in (table_name, lower(table_name))\
          """;
    };
  }
}
