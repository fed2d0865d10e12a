package io.shardsmith.runtime.outbox;

import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Measures the letters that wait. */
public final class Backlog {
  private Backlog() {}

  /** The lag of each kind that has letters on any node. */
  public static Map<String, Lag> byKind(Call call) {
    var lags = new TreeMap<String, Lag>();
    for (var ofNode :
        Parallel.map(
            call.map().owners(), owner -> call.upkeep(owner, session -> read(session, owner)))) {
      ofNode.forEach(lag -> lags.merge(lag.getKey(), lag.getValue(), Lag::plus));
    }
    return lags;
  }

  private static List<Map.Entry<String, Lag>> read(Session session, Owner owner) {
    return session.list(
        BoundSql.of(
            session.vendor(),
            out -> {
              out.text("select kind, count(*), count(failure), " + session.vendor().nowMicros());
              out.text(" - min(sent_at) from shardsmith_outbox where ");
              owner.ownsRowOf(OutboxTable.TABLE).writeTo(out);
              out.text(" group by kind");
            }),
        row ->
            Map.entry(
                row.getString(1),
                new Lag(
                    row.getLong(2),
                    row.getLong(3),
                    Duration.of(Math.max(0, row.getLong(4)), ChronoUnit.MICROS))));
  }
}
