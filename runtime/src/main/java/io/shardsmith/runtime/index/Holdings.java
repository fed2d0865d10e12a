package io.shardsmith.runtime.index;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.catalog.CitusTables;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.vendor.Citus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** The terms that rows hold in one unique index on Citus, and the entries that go with them. */
final class Holdings {
  private final Session session;
  private final Index index;
  private final UUID stamp;
  private final Column shardKey;
  private final String holdings;
  private final String entries;

  /**
   * A row's hold on a term.
   *
   * @param id the canonical bytes of the row's primary key
   */
  record Hold(Term id, RowImage row, Term term) {}

  Holdings(Session session, Index index, UUID stamp) {
    this.session = session;
    this.index = index;
    this.stamp = stamp;
    this.shardKey = Citus.distributionColumn(index.definition().table());
    this.holdings = session.vendor().quote(CitusTables.holdingsOf(index.definition()));
    this.entries = session.vendor().quote(SystemTables.entryTableOf(index.definition()));
  }

  /** What these rows hold. The caller has their locks. */
  List<Hold> read(Map<Term, RowImage> rows) {
    BoundSql select =
        BoundSql.of(
            session.vendor(),
            out ->
                out.text("select row_id, term from " + holdings + " where shard_key ")
                    .inList(
                        InList.in(
                            rows.values().stream().map(this::keyOf).toList(), shardKey.type()))
                    .text(" and row_id ")
                    .inList(
                        InList.in(
                            rows.keySet().stream().map(Term::bytes).toList(), SqlType.BINARY)));
    return session.list(
        select,
        row -> {
          var id = new Term(row.getBytes(1));
          return new Hold(id, requireNonNull(rows.get(id)), new Term(row.getBytes(2)));
        });
  }

  /** Gives up the held terms that the rows no longer have, and takes their new ones. */
  void replace(List<Hold> held, Map<Term, RowImage> rows) {
    var gained = new HashMap<Term, Hold>();
    rows.forEach((id, row) ->
        index
            .postingOf(row)
            .ifPresent(posting -> gained.put(id, new Hold(id, row, posting.term()))));
    var lost = new ArrayList<Hold>();
    for (Hold hold : held) {
      Hold wanted = gained.get(hold.id());
      if (wanted != null && wanted.term().equals(hold.term())) {
        gained.remove(hold.id());
      } else {
        lost.add(hold);
      }
    }
    release(inTermOrder(lost));
    take(inTermOrder(gained.values()));
  }

  private void release(List<Hold> lost) {
    send(lost, hold -> onRow("delete from " + holdings + " where (shard_key, row_id) = (", hold));
    int[] counts = send(lost, this::deleteEntry);
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] == 0) {
        // The row's last writer has yet to commit on the entry's worker. Only an insert waits.
        session.update(
            insertEntry(lost.get(i)).followedBy(BoundSql.system(" on conflict do nothing")));
        session.update(deleteEntry(lost.get(i)));
      }
    }
  }

  private void take(List<Hold> gained) {
    gained.forEach(hold -> index.requireFits(hold.term()));
    try {
      send(gained, this::insertEntry);
    } catch (DuplicateKeyException _) {
      throw new DuplicateKeyException(session.node(), index.definition().name(), null);
    }
    String insert = "insert into " + holdings + " (term, shard_key, row_id) values (?, ";
    send(gained, hold -> BoundSql.system(insert, hold.term().bytes()).followedBy(onRow("", hold)));
  }

  private BoundSql insertEntry(Hold hold) {
    return BoundSql.system(
        "insert into " + entries + " values (?, ?, ?, ?)",
        hold.term().bytes(),
        hold.row().token(),
        stamp,
        hold.term().token());
  }

  private BoundSql deleteEntry(Hold hold) {
    return BoundSql.system("delete from " + entries + " where term = ?", hold.term().bytes());
  }

  /** Ends a list of values with the row's shard key and id. */
  private BoundSql onRow(String start, Hold hold) {
    return BoundSql.of(
        session.vendor(),
        out ->
            out.text(start)
                .bind(shardKey.type(), keyOf(hold.row()))
                .text(", ")
                .bind(SqlType.BINARY, hold.id().bytes())
                .text(")"));
  }

  private Object keyOf(RowImage row) {
    return requireNonNull(row.valuesOf(List.of(shardKey))[0]);
  }

  private int[] send(List<Hold> holds, Function<Hold, BoundSql> statement) {
    return holds.isEmpty() ? new int[0] : session.batch(holds.stream().map(statement).toList());
  }

  /** Writers that take entries in one order do not deadlock. */
  private static List<Hold> inTermOrder(Collection<Hold> holds) {
    return holds.stream().sorted(Comparator.comparing(Hold::term)).toList();
  }
}
