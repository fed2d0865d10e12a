package io.shardsmith.admin.move.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.vendor.Setting;
import java.math.BigDecimal;
import java.sql.Statement;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Values travel as bytes, and foreign keys are not checked. Triggers cannot be switched off. */
final class MariaDbRows extends Rows {
  private static final Pattern NUMERIC = Pattern.compile("\\w*int|decimal|double|year");
  private static final Pattern BINARY = Pattern.compile("\\w*(binary|blob)|bit");

  @Override
  public void beginUnguarded(Session session) {
    String keeps = keepsAll(session);
    session.begin();
    session
        .transaction()
        .set(
            new Setting(
                keeps + ", @shardsmith_mover = 1, foreign_key_checks = 0",
                "set @shardsmith_keeps = '', @shardsmith_mover = null, foreign_key_checks = 1"));
  }

  @Override
  public Optional<String> findObstacle(Session session, List<LiveTable> tables) {
    if (!seesOtherSessions(session)) {
      return Optional.of(
          "this user cannot see the writes that a move waits for; give it that with: grant process on *.*");
    }
    String names = tables.stream().map(it -> LiveTable.literal(it.name())).collect(joining(", "));
    String obstacles =
        """
        select concat('foreign key ', constraint_name, ' of table ', table_name,
          ' cascades, which no trigger sees on MariaDB; make it restrict')
        from information_schema.referential_constraints
        where constraint_schema = database() and table_name in (%1$s)
          and not (update_rule in ('RESTRICT', 'NO ACTION') and delete_rule in ('RESTRICT', 'NO ACTION'))
        union all
        select concat('trigger ', trigger_name, ' would fire for the copied rows;',
          ' make it do nothing unless @shardsmith_mover is null')
        from information_schema.triggers
        where trigger_schema = database() and event_object_table in (%1$s)
          and event_manipulation <> 'UPDATE' and left(trigger_name, 11) <> 'shardsmith_'
          and locate('@shardsmith_mover', action_statement) = 0\
        """
            .formatted(names);
    return session.list(BoundSql.system(obstacles), row -> row.getString(1)).stream().findFirst();
  }

  /** The list of processes silently leaves out other users'. InnoDB's tables refuse instead. */
  private static boolean seesOtherSessions(Session session) {
    try {
      session.execute("select 1 from information_schema.innodb_cmp");
      return true;
    } catch (RetryableException e) {
      throw e;
    } catch (DatabaseException _) {
      return false;
    }
  }

  /**
   * One statement for each row. With several it may scan the table, and then waits for every row
   * that others have locked.
   */
  @Override
  public long deleteNamed(Session session, List<Selection> all, List<LogEntry> entries) {
    return session.lend((_, connection) -> {
      try (Statement deletes = connection.createStatement()) {
        for (LogEntry entry : entries) {
          for (Selection row : changedIn(all, List.of(entry))) {
            deletes.addBatch(row.delete().text());
          }
        }
        return IntStream.of(deletes.executeBatch()).asLongStream().sum();
      }
    });
  }

  /** As {@link #deleteNamed}. */
  @Override
  public void forget(Session source, List<LogEntry> applied) {
    String delete = "delete from " + LogEntry.LOG + " where id = ?";
    source.batch(applied.stream().map(entry -> BoundSql.system(delete, entry.id())).toList());
  }

  @Override
  String columnsQuery() {
    return """
    select table_name, column_name, data_type, concat_ws(' ', column_type, character_set_name) as declared,
      column_key = 'PRI' as in_key, is_generated = 'NEVER' as is_stored
    from information_schema.columns where table_schema = database()\
    """;
  }

  @Override
  String keyOf(LiveTable table, String prefix) {
    return table.key().stream()
        .map(it -> {
          String value = prefix + table.quote(it);
          return BINARY.matcher(it.type()).matches()
              ? "hex(cast(" + value + " as binary))"
              : "hex(convert(" + value + " using utf8mb4))";
        })
        .collect(joining(", ", "concat_ws(',', ", ")"));
  }

  @Override
  String hasKey(LiveTable table, Collection<String> keys) {
    return anyKey(table, keys, MariaDbRows::literal);
  }

  @Override
  String hashOf(LiveTable table) {
    return table.stored().stream()
        .map(it -> "coalesce(" + it.column().digest(Dialect.MARIADB) + ", x'00')")
        .collect(joining(", ", "crc32(concat(", "))"));
  }

  static String text(byte[] utf8) {
    return "_utf8mb4 x'" + HexFormat.of().formatHex(utf8) + "'";
  }

  /** A number that came as text would be compared as a double. */
  private static String literal(LiveTable.Field column, byte[] value) {
    if (NUMERIC.matcher(column.type()).matches()) {
      var number = new BigDecimal(new String(value, UTF_8));
      return column.type().equals("double") ? number.toString() : number.toPlainString();
    }
    return BINARY.matcher(column.type()).matches()
        ? "x'" + HexFormat.of().formatHex(value) + "'"
        : text(value);
  }
}
