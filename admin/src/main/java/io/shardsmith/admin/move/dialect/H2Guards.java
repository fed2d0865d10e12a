package io.shardsmith.admin.move.dialect;

import io.shardsmith.admin.access.LiveColumn;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * H2's triggers are Java classes, which take their arguments from their names. Every token is
 * watched, and while a range is being sent every change is logged.
 */
final class H2Guards extends Guards {
  private static final String LOGGER = PREFIX + "log";
  private static final Duration ONE_WAIT = Duration.ofMillis(100);

  H2Guards(Node node, long generation) {
    super(node, generation);
  }

  @Override
  void install(
      String group,
      List<LiveTable> tables,
      Map<String, TokenSet> watched,
      boolean sending,
      Consumer<String> ddl) {
    ddl.accept(LogEntry.ddl(vendor, "generated always as identity"));
    for (LiveTable table : tables) {
      ddl.accept(
          trigger(PREFIX + "guard", table, node.number() + ":" + (table.isShared() ? "" : group)));
      if (sending) {
        ddl.accept(trigger(LOGGER, table, generation + ":"));
      }
    }
  }

  /** A later mover's triggers have its generation in their names, and are left alone. */
  @Override
  public void stopLogging(Consumer<String> ddl) {
    String triggers =
        "select distinct trigger_name from information_schema.triggers where trigger_schema = current_schema";
    for (String name : list(triggers)) {
      String[] parts = name.split(":", -1);
      if (parts[0].equals(LOGGER) && Long.parseLong(parts[2]) <= generation) {
        ddl.accept("drop trigger if exists " + LiveColumn.quote(Dialect.H2, name));
      }
    }
  }

  /** The statement changes nothing, and takes the table's lock. */
  @Override
  public void awaitUnguardedWriters(List<LiveTable> tables, Watch watch) {
    for (LiveTable table : tables) {
      while (!tryLock(table)) {
        watch.pause(ONE_WAIT, node.name());
      }
    }
    awaitPrepared(watch);
  }

  @Override
  public void awaitAdmittedWriters(List<LiveTable> tables, Watch watch) {
    awaitUnguardedWriters(tables, watch);
  }

  @Override
  public void awaitRunningWrites(List<LiveTable> tables, Watch watch) {
    awaitUnguardedWriters(tables, watch);
  }

  private boolean tryLock(LiveTable table) {
    try (Session session = node.endpoint().borrow(Watch.NONE)) {
      session.begin();
      session.boundLockWaits(ONE_WAIT);
      session.execute(
          "alter table %s alter column %s set not null"
              .formatted(table.quoted(), table.quote(table.key().getFirst())));
      return true;
    } catch (NodeUnavailableException e) {
      throw e;
    } catch (RetryableException _) {
      return false;
    }
  }

  private static String trigger(String role, LiveTable table, String arguments) {
    return "create trigger if not exists %s after insert, update, delete on %s for each row call 'io.shardsmith.runtime.vendor.H2MoveTrigger'"
        .formatted(
            LiveColumn.quote(Dialect.H2, role + ":" + table.tag() + ":" + arguments),
            table.quoted());
  }
}
