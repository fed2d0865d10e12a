package io.shardsmith.admin.move.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A writer in a range that is being sent holds a shared lock on the move's row until it ends. So
 * the update that freezes the range is itself the barrier, and waits for nobody else.
 */
@SuppressWarnings("InlineFormatString") // The SQL reads best by itself.
final class MariaDbGuards extends Guards {
  /** Each open copy of a table parses its triggers, so they must stay small. */
  private static final int MOST_SPANS = 16;

  private static final int MOST_TRIES = 1000;
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(3);

  private static final String TRIGGER =
      """
      create or replace trigger %1$s %2$s on %3$s for each row
      if %4$s and @shardsmith_mover is null then begin
        declare stage_now varchar(16);
        declare owner_now integer;
        declare id_now binary(16);
        declare first_now bigint;
        declare continue handler for not found begin end;
        select if(m.last_token >= %6$s, m.stage, null), m.move_id, m.first_token
          into stage_now, id_now, first_now from shardsmith_move m
          where m.group_name = %5$s and m.first_token <= %6$s order by m.first_token desc limit 1;
        if stage_now = 'SENDING' then
          select coalesce(max(m.stage), 'GIVEN') into stage_now from shardsmith_move m
            where m.move_id = id_now and m.group_name = %5$s and m.first_token = first_now
            lock in share mode;
        end if;
        if stage_now = 'SENDING' then
          insert into shardsmith_change (table_name, row_key) values %7$s;
        else
          select r.node_number into owner_now from shardsmith_range r
            where r.group_name = %5$s and r.first_token <= %6$s order by r.first_token desc limit 1;
          if owner_now <> %8$s or stage_now in ('FROZEN', 'GIVEN', 'RECEIVING') then
            signal sqlstate 'SSM01' set message_text = 'shardsmith_not_owned';
          end if;
        end if;
      end; end if\
      """;

  MariaDbGuards(Node node, long generation) {
    super(node, generation);
  }

  @Override
  void install(
      String group,
      List<LiveTable> tables,
      Map<String, TokenSet> watched,
      boolean sending,
      Consumer<String> ddl) {
    ddl.accept(LogEntry.ddl(vendor, "auto_increment"));
    for (LiveTable table : tables) {
      // An upsert that changes nothing fires no trigger after it, and yet says that it found its
      // row.
      run(fenced(trigger("before update", table, group, watched, "old.", "new.")), ddl);
      run(fenced(trigger("before delete", table, group, watched, "old.")), ddl);
      run(fenced(trigger("after insert", table, group, watched, "new.")), ddl);
    }
  }

  /** Creating a trigger has waited for all but those that were prepared and left. */
  @Override
  public void awaitUnguardedWriters(List<LiveTable> tables, Watch watch) {
    awaitPrepared(watch);
  }

  /** Preparing lets go of shared locks. */
  @Override
  public void awaitAdmittedWriters(List<LiveTable> tables, Watch watch) {
    awaitPrepared(watch);
  }

  @Override
  public void awaitRunningWrites(List<LiveTable> tables, Watch watch) {
    waitOut(
        () ->
            list(
                "select query_id from information_schema.processlist"
                    + " where db = database() and id <> connection_id() and info not like 'select%'"),
        watch);
  }

  private String trigger(
      String event,
      LiveTable table,
      String group,
      Map<String, TokenSet> watched,
      String... images) {
    String row = images[0];
    String token = row + Table.TOKEN_COLUMN;
    String isWatched =
        watched.entrySet().stream()
            .filter(it -> table.isShared() || it.getKey().equals(group))
            .map(it ->
                (table.isShared()
                        ? groupOf(table, group, row)
                            + " = "
                            + LiveTable.literal(it.getKey())
                            + " and "
                        : "")
                    + it.getValue().widenedTo(MOST_SPANS).contains(token))
            .collect(joining(" or ", "(", ")"));
    String entries =
        Stream.of(images)
            .map(image ->
                "(" + LiveTable.literal(table.id()) + ", " + rows.keyOf(table, image) + ")")
            .collect(joining(", "));
    return TRIGGER.formatted(
        PREFIX + event.substring(event.indexOf(' ') + 1) + "_" + table.tag(),
        event,
        table.quoted(),
        isWatched,
        groupOf(table, group, row),
        token,
        entries,
        node.number());
  }

  /**
   * DDL that waits for a table deadlocks with a transaction that has read it and then writes, and
   * the transaction loses. So it waits only once it has failed for a while to find the table free.
   */
  private void run(String statement, Consumer<String> waiting) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      try {
        node.use(
            session -> session.execute("set statement lock_wait_timeout = 0 for " + statement));
        return;
      } catch (NodeUnavailableException e) {
        throw e;
      } catch (RetryableException _) {
        Watch.NONE.pause(BETWEEN_TRIES, node.name());
      }
    }
    waiting.accept(statement);
  }

  /** DDL commits by itself, so the server must look at the generation in the same statement. */
  private String fenced(String ddl) {
    return "if (select generation from shardsmith_node) = %s then execute immediate %s; end if"
        .formatted(generation, MariaDbRows.text(ddl.getBytes(UTF_8)));
  }
}
