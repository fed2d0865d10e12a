package io.shardsmith.admin.move.dialect;

import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The watched tokens are constants in one function, so only a table's first move needs its lock.
 * The barriers read {@code pg_locks}, and so hold up nobody.
 */
@SuppressWarnings("InlineFormatString") // The SQL reads best by itself.
final class PostgresGuards extends Guards {
  private static final String WATCHES =
      """
      create or replace function shardsmith_move_watches(g text, t bigint) returns boolean
      language plpgsql stable as $$ begin %s return false; end $$\
      """;

  /**
   * The lock on the log comes before the look at the stage, so the barrier finds whoever has not
   * seen a freeze. A stricter transaction's snapshot may be old, and then its row lock fails. That
   * lock is rolled back at once, or such transactions could keep the mover from the row for ever.
   */
  private static final String ADMITS =
      """
      create or replace function shardsmith_move_admits(g text, t bigint) returns boolean
      language plpgsql as $$
      declare
        owner_now integer;
        stage_now text;
      begin
        lock table shardsmith_change in row exclusive mode;
        if current_setting('transaction_isolation') <> 'read committed' then
          begin
            perform from shardsmith_node for share;
            raise sqlstate 'SSM00';
          exception when sqlstate 'SSM00' then null;
          end;
        end if;
        select
          (select node_number from shardsmith_range
            where group_name = g and first_token <= t order by first_token desc limit 1),
          (select case when last_token >= t then stage end from shardsmith_move
            where group_name = g and first_token <= t order by first_token desc limit 1)
        into owner_now, stage_now;
        if owner_now <> %s or stage_now = 'FROZEN' then
          raise sqlstate 'SSM01' using message = 'shardsmith_not_owned';
        end if;
        return coalesce(stage_now = 'SENDING', false);
      end $$\
      """;

  /** It runs as its owner, so that applications need no rights on the log. */
  private static final String LOGS =
      """
      create or replace function %1$s() returns trigger language plpgsql
      security definer set search_path = %2$s, pg_temp set datestyle = 'ISO' as $shardsmith$
      begin
        if tg_op <> 'INSERT' and shardsmith_move_admits(%4$s, old.shardsmith_token) then
          insert into shardsmith_change (table_name, row_key) values (%3$s, %5$s);
        end if;
        if tg_op = 'INSERT' or tg_op = 'UPDATE' and (old.shardsmith_token, %5$s) <> (new.shardsmith_token, %7$s) then
          if shardsmith_move_admits(%6$s, new.shardsmith_token) then
            insert into shardsmith_change (table_name, row_key) values (%3$s, %7$s);
          end if;
        end if;
        return null;
      end $shardsmith$\
      """;

  PostgresGuards(Node node, long generation) {
    super(node, generation);
  }

  @Override
  void install(
      String group,
      List<LiveTable> tables,
      Map<String, TokenSet> watched,
      boolean sending,
      Consumer<String> ddl) {
    String schema = list("select quote_ident(current_schema())").getFirst();
    var statements = new StringJoiner(";\n");
    statements.add(LogEntry.ddl(vendor, "generated always as identity"));
    statements.add(ADMITS.formatted(node.number()));
    statements.add(WATCHES.formatted(tests(watched)));
    tables.forEach(table -> statements.add(logs(schema, group, table)));
    // In the same transaction, so that it is undone unless this mover is still the latest.
    statements.add(
        "do $$ begin perform from shardsmith_node where generation = %s for share;"
                .formatted(generation)
            + " if not found then raise 'another mover has taken over'; end if; end $$");
    ddl.accept(statements.toString());
    for (LiveTable table : tables) {
      String installed =
          "select tgname from pg_trigger where tgname = '%sinsert' and tgenabled = 'O' and tgrelid = to_regclass(%s)"
              .formatted(PREFIX, LiveTable.literal(table.quoted()));
      if (list(installed).isEmpty()) {
        ddl.accept(triggers(group, table));
      }
    }
  }

  @Override
  public void awaitUnguardedWriters(List<LiveTable> tables, Watch watch) {
    awaitWriters(tables.stream().map(LiveTable::quoted).toList(), watch);
  }

  @Override
  public void awaitAdmittedWriters(List<LiveTable> tables, Watch watch) {
    awaitWriters(List.of(LogEntry.LOG), watch);
  }

  /**
   * Another role's statements show only with pg_read_all_stats. Without, its transactions count.
   */
  @Override
  public void awaitRunningWrites(List<LiveTable> tables, Watch watch) {
    String running =
        "select concat(virtualtransaction, ' ', query_start) from pg_locks join pg_stat_activity using (pid)"
            + holding(tables.stream().map(LiveTable::quoted).toList())
            + " and coalesce(state, '') not like 'idle%'";
    waitOut(() -> list(running), watch);
  }

  /** A transaction that prepares leaves the first list, and is then on the second. */
  private void awaitWriters(List<String> tables, Watch watch) {
    String holders = "select virtualtransaction from pg_locks" + holding(tables);
    waitOut(() -> list(holders + " and pid is not null"), watch);
    waitOut(() -> list(holders + " and pid is null"), watch);
  }

  private static String holding(List<String> tables) {
    return """
     where locktype = 'relation' and mode = 'RowExclusiveLock' and granted and relation in (%s)
      and database = (select oid from pg_database where datname = current_database())\
    """
        .formatted(
            tables.stream()
                .map(it -> "to_regclass(" + LiveTable.literal(it) + ")")
                .collect(joining(", ")));
  }

  private static String tests(Map<String, TokenSet> watched) {
    return watched.entrySet().stream()
        .map(it ->
            "if g = %s then return %s; end if;"
                .formatted(LiveTable.literal(it.getKey()), it.getValue().multirangeContains("t")))
        .collect(joining("\n"));
  }

  private String logs(String schema, String group, LiveTable table) {
    return LOGS.formatted(
        PREFIX + table.tag(),
        schema,
        LiveTable.literal(table.id()),
        groupOf(table, group, "old."),
        rows.keyOf(table, "old."),
        groupOf(table, group, "new."),
        rows.keyOf(table, "new."));
  }

  /** After the row, since a trigger before it makes every update lock its row first. */
  private static String triggers(String group, LiveTable table) {
    UnaryOperator<String> watches =
        row ->
            "shardsmith_move_watches(%s, %sshardsmith_token)"
                .formatted(groupOf(table, group, row), row);
    String trigger =
        "create or replace trigger %s%%1$s after %%1$s on %s for each row when (%%2$s) execute function %1$s%s();"
            .formatted(PREFIX, table.quoted().replace("%", "%%"), table.tag());
    return trigger.formatted("insert", watches.apply("new."))
        + trigger.formatted("update", watches.apply("old."))
        + trigger.formatted("delete", watches.apply("old."));
  }
}
