package io.shardsmith.admin.move.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Writes as a replica does, so that no trigger fires and no foreign key is checked. */
final class PostgresRows extends Rows {
  /** Their own hash tells any two values apart, and is several times faster than their text. */
  private static final Set<String> HASHED =
      Set.of(
          "bool",
          "int2",
          "int4",
          "int8",
          "uuid",
          "date",
          "time",
          "timestamp",
          "timestamptz",
          "bytea");

  /** The same text for the same value on every server, and no pause to compile a long condition. */
  private static final String SETTINGS =
      "set local timezone = 'UTC'; set local intervalstyle = postgres; set local extra_float_digits = 3;"
          + " set local bytea_output = hex; set local jit = off; set local statement_timeout = 0;"
          + " set local idle_in_transaction_session_timeout = 0; set local row_security = off";

  private static final int MOST_PAGES_AT_ONCE = 512;
  private static final int MOST_ROWS_IN_PAGE = 256;

  @Override
  public void beginSnapshot(Session session) {
    session.begin();
    session.execute("set transaction isolation level repeatable read; " + SETTINGS);
  }

  @Override
  public void beginUnguarded(Session session) {
    session.begin();
    session.execute("set local session_replication_role = replica; " + SETTINGS);
  }

  /**
   * Tries it, since hosted servers allow their administrators this with no grant to show for it.
   */
  @Override
  public Optional<String> findObstacle(Session session, List<LiveTable> tables) {
    try {
      session.execute("select set_config('session_replication_role', 'replica', true)");
      return Optional.empty();
    } catch (RetryableException e) {
      throw e;
    } catch (DatabaseException _) {
      return Optional.of(
          "this user may not pass triggers; give it that with: grant set on parameter session_replication_role");
    }
  }

  @Override
  public void copy(Session from, Session to, List<Selection> part, Meter meter) {
    part.forEach(new CopyPipe(from, to, meter)::run);
  }

  /** Goes through each table's pages once, since tokens have no index. */
  @Override
  public void purge(
      Node node, List<Selection> all, Consumer<Consumer<Session>> committed, Meter meter) {
    int step = Math.clamp(meter.step() / MOST_ROWS_IN_PAGE, 1, MOST_PAGES_AT_ONCE);
    for (Selection rows : all) {
      long pages = node.run(session -> pagesOf(session, rows.table()));
      for (long page = 0; page < pages; page += step) {
        Selection some =
            rows.and("ctid >= '(%s,0)' and ctid < '(%s,0)'".formatted(page, page + step));
        var deleted = new AtomicLong();
        committed.accept(session -> deleted.set(session.update(some.delete())));
        meter.add(deleted.get(), 0);
      }
    }
  }

  @Override
  public void analyze(Session session, LiveTable table) {
    session.execute("analyze (skip_locked) " + table.quoted());
  }

  @Override
  String columnsQuery() {
    return """
    select c.relname as table_name, a.attname, t.typname, format_type(a.atttypid, a.atttypmod),
      exists (select from pg_index x
        where x.indrelid = c.oid and x.indisprimary and a.attnum = any (x.indkey)) as in_key,
      a.attgenerated = '' as is_stored
    from pg_class c
    join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
    join pg_type t on t.oid = a.atttypid
    where c.relkind in ('r', 'p') and not c.relispartition
      and c.relnamespace = (select oid from pg_namespace where nspname = current_schema())\
    """;
  }

  @Override
  String condition(TokenSet tokens) {
    return tokens.multirangeContains(Table.TOKEN_COLUMN);
  }

  @Override
  String keyOf(LiveTable table, String prefix) {
    return table.key().stream()
        .map(it -> "encode(convert_to(" + prefix + table.quote(it) + "::text, 'UTF8'), 'hex')")
        .collect(joining(" || ',' || "));
  }

  @Override
  String hasKey(LiveTable table, Collection<String> keys) {
    return anyKey(table, keys, (_, value) -> LiveTable.literal(new String(value, UTF_8)));
  }

  /** A record's hash is linear in its fields', so it is hashed again before it is summed. */
  @Override
  String hashOf(LiveTable table) {
    return table.stored().stream()
        .map(it -> table.quote(it) + (HASHED.contains(it.type()) ? "" : "::text collate \"C\""))
        .collect(joining(", ", "hashint8extended(hash_record_extended(row(", "), 1), 1)"));
  }

  private static long pagesOf(Session session, LiveTable table) {
    return session
        .list(
            BoundSql.system(
                "select max(pg_relation_size(oid)) / current_setting('block_size')::int from pg_class"
                    + " where oid = to_regclass(?) or oid in (select relid from pg_partition_tree(to_regclass(?)))",
                table.quoted(),
                table.quoted()),
            row -> row.getLong(1))
        .getFirst();
  }
}
