package io.shardsmith.admin.status;

import io.shardsmith.admin.OutboxStatus;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.outbox.Backlog;
import io.shardsmith.runtime.outbox.Letter;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** What an operator sees of the outbox, and can do about it. */
public final class Letters {
  private final AdminCluster cluster;

  public Letters(AdminCluster cluster) {
    this.cluster = cluster;
  }

  /** An eventual index is listed even when it has caught up. */
  OutboxStatus read(StoredModel model) {
    Map<String, Lag> byKind = cluster.attempt(Backlog::byKind);
    var lags = new TreeMap<>(byKind);
    for (GlobalIndex index : model.indexes()) {
      if (index.isEventual()) {
        lags.keySet().removeAll(EventualIndexes.kindsOf(index.name()));
        lags.put("index " + index.name(), EventualIndexes.lagOf(index.name(), byKind));
      }
    }
    var waiting = new ArrayList<OutboxStatus.Waiting>();
    lags.forEach((kind, lag) ->
        waiting.add(
            new OutboxStatus.Waiting(kind, lag.pending(), lag.failing(), lag.age().toMillis())));
    return new OutboxStatus(waiting, failures(BoundSql.system("failure is not null")));
  }

  /** A message that is parked. */
  public OutboxStatus.Failure parked(UUID id) {
    return failures(BoundSql.system("parked and id = ?", id)).stream()
        .findFirst()
        .orElseThrow(() ->
            new ClusterException("no parked message has the id " + id + "; status lists them"));
  }

  public void retry(UUID id) {
    if (release(BoundSql.system(""), BoundSql.system("failure is not null and id = ?", id)) == 0) {
      throw new ClusterException(
          "nothing that has failed has the id " + id + "; status lists what has");
    }
  }

  public long retryParked() {
    return release(BoundSql.system(""), BoundSql.system("parked"));
  }

  /**
   * Empties the message and lets it go. Deleting it would let those behind it overtake a paused
   * relay that is still applying it.
   */
  public void drop(UUID id) {
    parked(id);
    release(
        BoundSql.system(", kind = ?, payload = ?", Letter.DROPPED, new byte[0]),
        BoundSql.system("parked and id = ?", id));
  }

  /** Makes letters due with their lanes, and returns how many met the condition. */
  private long release(BoundSql assignments, BoundSql condition) {
    BoundSql where = BoundSql.system(" where ").followedBy(condition);
    BoundSql reset =
        BoundSql.system("update shardsmith_outbox set attempts = 0, parked = false, failure = null")
            .followedBy(assignments)
            .followedBy(where);
    return Parallel.map(
            cluster.nodes(),
            node -> cluster.attempt(_ -> node.run(session -> release(session, where, reset))))
        .stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  private static long release(Session session, BoundSql where, BoundSql reset) {
    session.begin();
    List<Long> lanes =
        session.list(
            BoundSql.system("select distinct lane from shardsmith_outbox").followedBy(where),
            row -> row.getLong(1));
    long count = session.update(reset);
    session.update(
        BoundSql.of(
            session.vendor(),
            out ->
                out.text("update shardsmith_outbox set due_at = 1 where lane ")
                    .inList(InList.in(lanes, SqlType.BIGINT))));
    session.commit();
    return count;
  }

  private List<OutboxStatus.Failure> failures(BoundSql condition) {
    BoundSql select =
        BoundSql.system("select id, kind, attempts, parked, failure from shardsmith_outbox where ")
            .followedBy(condition)
            .followedBy(BoundSql.system(" order by sent_at limit " + OutboxStatus.MOST_FAILURES));
    return Parallel.map(
            cluster.nodes(),
            node ->
                node.run(session ->
                    session.list(
                        select,
                        row ->
                            new OutboxStatus.Failure(
                                row.getUuid(1),
                                row.getString(2),
                                node.name(),
                                row.getInt(3),
                                row.getBoolean(4),
                                row.getString(5)))))
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
