package io.shardsmith.runtime.replication;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The statements on the log, and on each node's place in it.
 *
 * <p>A write is stored in parts, since a server limits the size of a statement. Its number is that
 * of its last part, and a node only ever stops at such a number.
 */
public final class ReplicaLog {
  private static final int PART_BYTES = 1 << 20;

  private ReplicaLog() {}

  /** Waits for earlier writers, and keeps later ones out until this transaction ends. */
  public static long lock(Session catalog) {
    return numberFrom(catalog, "select applied from shardsmith_replica for update");
  }

  public static long applied(Session session) {
    return numberFrom(session, "select applied from shardsmith_replica");
  }

  /** Logs writes that the catalog has run after number {@code last}, and returns their number. */
  static long append(Session catalog, long last, List<BoundSql> writes) {
    byte[] entry = LogCodec.encode(inBatches(writes));
    long number = last;
    for (int from = 0; from < entry.length; from += PART_BYTES) {
      byte[] part = Arrays.copyOfRange(entry, from, Math.min(entry.length, from + PART_BYTES));
      boolean ends = from + PART_BYTES >= entry.length;
      catalog.update(
          BoundSql.system(
              "insert into shardsmith_replica_log values (?, ?, ?)", ++number, ends, part));
    }
    advance(catalog, last, number);
    return number;
  }

  /** A logged write: the number before it, its own, and its statements. */
  record Logged(long previous, long number, List<List<BoundSql>> batches) {}

  /** The write after number {@code applied}, unless it has been pruned. */
  static Optional<Logged> next(Session catalog, long applied) {
    var entry = new ByteArrayOutputStream();
    for (long number = applied + 1; ; number++) {
      List<Boolean> ends =
          catalog.list(
              BoundSql.system(
                  "select ends_write, statements from shardsmith_replica_log where entry_number = ?",
                  number),
              row -> {
                entry.writeBytes(row.getBytes(2));
                return row.getBoolean(1);
              });
      if (ends.isEmpty()) {
        return Optional.empty();
      }
      if (ends.getFirst()) {
        return Optional.of(new Logged(applied, number, LogCodec.decode(entry.toByteArray())));
      }
    }
  }

  /** Applies a write in the session's transaction, unless another client has applied it there. */
  static void replay(Session session, Logged write) {
    if (advance(session, write.previous(), write.number())) {
      write.batches().forEach(session::batch);
    }
  }

  /** Only for a number that every node has applied. */
  static long prune(Session catalog, long upTo) {
    return catalog.update(
        BoundSql.system("delete from shardsmith_replica_log where entry_number <= ?", upTo));
  }

  private static boolean advance(Session session, long from, long to) {
    return session.update(
            BoundSql.system(
                "update shardsmith_replica set applied = ? where applied = ?", to, from))
        == 1;
  }

  private static long numberFrom(Session session, String query) {
    return session.list(BoundSql.system(query), row -> row.getLong(1)).getFirst();
  }

  private static List<List<BoundSql>> inBatches(List<BoundSql> writes) {
    var batches = new ArrayList<List<BoundSql>>();
    for (BoundSql write : writes) {
      if (batches.isEmpty() || !batches.getLast().getFirst().text().equals(write.text())) {
        batches.add(new ArrayList<>());
      }
      batches.getLast().add(write);
    }
    return batches;
  }
}
