package io.shardsmith.admin.move.dialect;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * H2 cannot suspend foreign keys for one session. So a change names a token, whose rows are
 * replaced in all tables together, and a column that may name a later row is filled in afterwards.
 */
final class H2Rows extends Rows {
  /** H2's is a snapshot of all tables, and takes no locks. */
  @Override
  public void beginSnapshot(Session session) {
    session.begin(Isolation.SERIALIZABLE);
  }

  @Override
  public void beginUnguarded(Session session) {
    String keeps = keepsAll(session);
    session.begin();
    session
        .transaction()
        .set(
            new Setting(
                keeps + "; set @shardsmith_mover = 1",
                "set @shardsmith_keeps = ''; set @shardsmith_mover = null"));
  }

  @Override
  public Optional<String> findObstacle(Session session, List<LiveTable> tables) {
    return Optional.empty();
  }

  @Override
  public List<List<Selection>> parts(List<Selection> all) {
    return List.of(all);
  }

  @Override
  public void copy(Session from, Session to, List<Selection> part, Meter meter) {
    Map<Selection, List<LiveTable.Field>> forward = forwardColumns(to, part);
    for (Selection rows : part) {
      var fields = new ArrayList<>(rows.table().stored());
      fields.removeAll(forward.getOrDefault(rows, List.of()));
      insert(from, to, rows, fields, meter);
    }
    forward.forEach((rows, columns) -> {
      LiveTable table = rows.table();
      String update =
          "update %s set %s where %s"
              .formatted(
                  table.quoted(),
                  each(table, columns, " = ?", ", "),
                  each(table, table.key(), " = ?", " and "));
      var fields = Stream.concat(columns.stream(), table.key().stream()).toList();
      BatchPipe.run(
          from,
          to,
          rows.and(each(table, columns, " is not null", " or ")),
          fields,
          update,
          Meter.NONE);
    });
  }

  @Override
  public long delete(Session session, List<Selection> part) {
    forwardColumns(session, part)
        .forEach((rows, columns) ->
            session.update(
                BoundSql.system(
                    "update %s set %s where %s"
                        .formatted(
                            rows.table().quoted(),
                            each(rows.table(), columns, " = null", ", "),
                            rows.condition()))));
    return super.delete(session, part);
  }

  @Override
  public List<Selection> changedIn(List<Selection> all, List<LogEntry> changes) {
    Set<String> tokens = changes.stream().map(LogEntry::key).collect(toSet());
    return all.stream().map(rows -> rows.and(hasKey(rows.table(), tokens))).toList();
  }

  /** Many, since each statement reads its whole table. */
  @Override
  public int keysAtOnce() {
    return 10_000;
  }

  @Override
  String columnsQuery() {
    return """
    select c.table_name, c.column_name, lower(data_type) as type_name,
      concat_ws(' ', data_type, character_maximum_length, numeric_precision, numeric_scale) as declared,
      k.column_name is not null as in_key, c.is_generated = 'NEVER' as is_stored
    from information_schema.columns c
    left join information_schema.indexes i on i.table_name = c.table_name
      and i.table_schema = c.table_schema and i.index_type_name = 'PRIMARY KEY'
    left join information_schema.index_columns k on k.table_name = c.table_name
      and k.index_schema = i.index_schema and k.index_name = i.index_name and k.column_name = c.column_name
    where c.table_schema = current_schema\
    """;
  }

  @Override
  String keyOf(LiveTable table, String prefix) {
    return prefix + Table.TOKEN_COLUMN;
  }

  @Override
  String hasKey(LiveTable table, Collection<String> keys) {
    return keys.stream()
        .map(token -> String.valueOf(Long.parseLong(token)))
        .collect(joining(", ", Table.TOKEN_COLUMN + " in (", ")"));
  }

  @Override
  String hashOf(LiveTable table) {
    return table.stored().stream()
        .map(it -> "coalesce(" + it.column().digest(Dialect.H2) + ", x'00')")
        .collect(joining(" || ", "ora_hash(", ")"));
  }

  @Override
  String insertPreamble() {
    return "overriding system value";
  }

  /** The nullable columns that name a row of their own table, or of one that comes after it. */
  private static Map<Selection, List<LiveTable.Field>> forwardColumns(
      Session session, List<Selection> part) {
    List<String> order = part.stream().map(rows -> rows.table().id()).toList();
    var forward = new LinkedHashMap<Selection, List<LiveTable.Field>>();
    List<Reference> references = Reference.readAll(session);
    for (Selection rows : part) {
      String table = rows.table().id();
      List<LiveTable.Field> columns =
          rows.table().stored().stream()
              .filter(field ->
                  references.stream()
                      .anyMatch(it ->
                          it.nullable()
                              && it.table().equals(table)
                              && field.isNamed(it.column())
                              && order.indexOf(it.target()) >= order.indexOf(table)))
              .toList();
      if (!columns.isEmpty()) {
        forward.put(rows, columns);
      }
    }
    return forward;
  }

  private static String each(
      LiveTable table, List<LiveTable.Field> fields, String suffix, String separator) {
    return fields.stream().map(it -> table.quote(it) + suffix).collect(joining(separator));
  }
}
