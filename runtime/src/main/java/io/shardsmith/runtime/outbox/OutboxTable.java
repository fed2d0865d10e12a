package io.shardsmith.runtime.outbox;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * The statements on letters. A new letter is due at 0. One that has been put off is due at a time,
 * and so is the rest of its lane.
 */
final class OutboxTable {
  static final String TABLE = "shardsmith_outbox";

  private static final String COLUMNS =
      "id, group_name, shardsmith_token, to_group, to_token, lane, kind, payload, sent_at, attempts, parked";
  private static final String LAST_OF_LANE =
      " from shardsmith_outbox where lane = ? order by lane desc, serial_number desc limit 1";
  private static final int MOST_FAILURE_CHARACTERS = 1000;

  /** A letter's place in its lane. */
  record Queued(UUID id, long lane, long serialNumber, long dueAt) {}

  record Waiting(boolean fresh, boolean putOff) {}

  private OutboxTable() {}

  /** A lane's numbers rise even if the clock is set back, or the lane has moved to another node. */
  static void insert(Session session, List<Letter> letters) {
    String now = session.vendor().nowMicros();
    if (letters.stream().allMatch(Letter::isAlone)) {
      session.batch(
          letters.stream().map(it -> insert(it, now, BoundSql.system(now + ", 0"))).toList());
    } else if (session.vendor().readsFreelyInInserts()) {
      String place =
          "greatest(%s, 1 + coalesce((select serial_number%s), 0)), coalesce((select due_at%2$s), 0)"
              .formatted(now, LAST_OF_LANE);
      session.batch(
          letters.stream()
              .map(it -> insert(it, now, BoundSql.system(place, it.lane(), it.lane())))
              .toList());
    } else {
      for (Letter letter : letters) {
        long[] last =
            session
                .list(
                    BoundSql.system("select serial_number, due_at" + LAST_OF_LANE, letter.lane()),
                    row -> new long[] {row.getLong(1), row.getLong(2)})
                .stream()
                .findFirst()
                .orElse(new long[2]);
        session.update(
            insert(
                letter, now, BoundSql.system("greatest(" + now + ", ?), ?", last[0] + 1, last[1])));
      }
    }
  }

  /** The insert of one letter, whose {@code place} gives its serial number and its due time. */
  private static BoundSql insert(Letter it, String now, BoundSql place) {
    return BoundSql.system(
            "insert into shardsmith_outbox ("
                + COLUMNS
                + ", serial_number, due_at) values (?, ?, ?, ?, ?, ?, ?, ?, least(?, "
                + now
                + "), 0, false, ",
            it.id(),
            it.from().group(),
            it.from().token(),
            it.to().group(),
            it.to().token(),
            it.lane(),
            it.kind(),
            it.payload(),
            it.sentAt())
        .followedBy(place)
        .followedBy(BoundSql.system(")"));
  }

  /** Whether new letters are due, and whether any that were put off are. */
  static Waiting waiting(Session session, Set<String> kinds) {
    String any = "exists (select 1 from shardsmith_outbox";
    BoundSql select =
        BoundSql.of(
            session.vendor(),
            out -> {
              whereDue(out.text("select " + any), session.vendor(), kinds, false).text("), " + any);
              whereDue(out, session.vendor(), kinds, true).text(")");
            });
    return session
        .list(select, row -> new Waiting(row.getBoolean(1), row.getBoolean(2)))
        .getFirst();
  }

  /** The oldest letters that are new, or else that were put off until now. */
  static List<Letter> due(
      Session session, Owner owner, Set<String> kinds, boolean putOff, int limit) {

    return session.list(
        BoundSql.of(
            session.vendor(),
            out -> {
              out.text("select " + COLUMNS + " from shardsmith_outbox");
              owner
                  .ownsRowOf(TABLE)
                  .writeTo(whereDue(out, session.vendor(), kinds, putOff).text(" and "));
              out.text(" order by due_at, serial_number, id limit " + limit);
            }),
        OutboxTable::letter);
  }

  /** In order, the letters of these lanes up to the last of the given ones. */
  static List<Queued> lanesUpTo(Session session, List<Letter> letters) {
    InList lanes =
        InList.in(letters.stream().map(Letter::lane).distinct().toList(), SqlType.BIGINT);
    return session.list(
        BoundSql.of(
            session.vendor(),
            out ->
                out.text(
                        "select id, lane, serial_number, due_at from shardsmith_outbox where lane ")
                    .inList(lanes)
                    .text(
                        " and serial_number <= (select max(serial_number) from shardsmith_outbox where id ")
                    .inList(InList.in(idsOf(letters), SqlType.UUID))
                    .text(") order by serial_number, id")),
        row -> new Queued(row.getUuid(1), row.getLong(2), row.getLong(3), row.getLong(4)));
  }

  /** Puts a lane off, until the given time or by the given delay, whichever is later. */
  static BoundSql putOff(Vendor vendor, long lane, long untilMicros, Duration delay) {
    return BoundSql.system(
        "update shardsmith_outbox set due_at = greatest(?, "
            + vendor.nowMicros()
            + " + ?) where lane = ?",
        untilMicros,
        delay.toNanos() / 1000,
        lane);
  }

  /** Puts off only the letters behind one, which may be for another client to deliver. */
  static BoundSql putOffBehind(Vendor vendor, Queued ahead, Duration delay) {
    return putOff(vendor, ahead.lane(), ahead.dueAt(), delay)
        .followedBy(
            BoundSql.system(
                " and serial_number >= ? and id <> ?", ahead.serialNumber(), ahead.id()));
  }

  /** Compare-and-set, so that a late relay does not undo what an operator has done since. */
  static BoundSql recordFailure(Letter letter, int attempts, boolean parked, String failure) {
    return BoundSql.system(
        "update shardsmith_outbox set attempts = ?, parked = ?, failure = ? where id = ? and attempts = ? and kind = ?",
        attempts,
        parked,
        storable(failure),
        letter.id(),
        letter.attempts(),
        letter.kind());
  }

  /** Those of these ids that have a row in the outbox or among the receipts. */
  static Set<UUID> present(Session session, String table, Collection<UUID> ids) {
    return new HashSet<>(
        session.list(withIds(session, "select id from " + table, ids), row -> row.getUuid(1)));
  }

  static long delete(Session session, String table, Collection<UUID> ids) {
    return ids.isEmpty() ? 0 : session.update(withIds(session, "delete from " + table, ids));
  }

  static List<UUID> idsOf(List<Letter> letters) {
    return letters.stream().map(Letter::id).toList();
  }

  private static String storable(String text) {
    var kept = new StringBuilder();
    text.codePoints()
        .limit(MOST_FAILURE_CHARACTERS)
        .forEach(c -> kept.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
    return kept.toString();
  }

  private static BoundSql withIds(Session session, String statement, Collection<UUID> ids) {
    return BoundSql.of(
        session.vendor(),
        out -> out.text(statement + " where id ").inList(InList.in(ids, SqlType.UUID)));
  }

  private static SqlWriter whereDue(
      SqlWriter out, Vendor vendor, Set<String> kinds, boolean putOff) {
    String when = putOff ? "between 1 and " + vendor.nowMicros() : "= 0";
    return out.text(" where due_at " + when + " and kind ").inList(InList.in(kinds, SqlType.TEXT));
  }

  private static Letter letter(Row row) throws SQLException {
    return new Letter(
        row.getUuid(1),
        new Place(row.getString(2), row.getLong(3)),
        new Place(row.getString(4), row.getLong(5)),
        row.getLong(6),
        row.getString(7),
        row.getBytes(8),
        row.getLong(9),
        row.getInt(10),
        row.getBoolean(11));
  }
}
