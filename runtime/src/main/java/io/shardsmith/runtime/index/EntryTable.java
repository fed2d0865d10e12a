package io.shardsmith.runtime.index;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.RangeMap;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The statements on one global index's entries. */
public final class EntryTable {
  private static final List<SqlType> COLUMN_TYPES =
      List.of(SqlType.BINARY, SqlType.BIGINT, SqlType.UUID, SqlType.BIGINT);

  private final Vendor vendor;
  private final boolean unique;
  private final String group;
  private final String table;
  private final String rowTokensOfOneTerm;

  EntryTable(GlobalIndex index, Vendor vendor) {
    this.vendor = vendor;
    this.unique = index.unique();
    this.group = SystemTables.entryTableOf(index);
    this.table = vendor.quote(group);
    this.rowTokensOfOneTerm = "select row_token from " + table + " where term = ?";
  }

  /** The nodes that hold entries. */
  RangeMap<Owner> placement(Call call) {
    return call.map().group(group);
  }

  /** What tells one entry from another: for a unique index, only its term. */
  Object identity(Posting posting) {
    return unique ? posting.term() : posting;
  }

  /** Says whether every entry was absent. If not, any number of them may have been inserted. */
  boolean insertIfAbsent(Session session, List<Posting> postings, UUID stamp) {
    var rows = new ArrayList<Object[]>(postings.size());
    postings.forEach(
        it -> rows.add(new Object[] {it.term().bytes(), it.rowToken(), stamp, it.term().token()}));
    BoundSql insert =
        BoundSql.of(
            vendor,
            out ->
                vendor.writeRowsToInsertIfAbsent(
                    out.text("insert into " + table + " "), COLUMN_TYPES, rows));
    try {
      return session.update(insert) == postings.size();
    } catch (DuplicateKeyException _) {
      return false;
    }
  }

  /** The entries that stand in these postings' places. */
  List<Entry> read(Session session, List<Posting> postings) {
    InList places =
        unique
            ? InList.in(postings.stream().map(it -> it.term().bytes()).toList(), SqlType.BINARY)
            : InList.in(
                postings.stream().map(it -> Route.parts(it.term().bytes(), it.rowToken())).toList(),
                SqlType.BINARY,
                SqlType.BIGINT);
    String select = selectEntries() + (unique ? " where term " : " where (term, row_token) ");
    return session.list(
        BoundSql.of(vendor, out -> out.text(select).inList(places)), EntryTable::entry);
  }

  /** The next entries in the table's own order. */
  List<Entry> readAfter(Session session, Posting last, int count) {
    byte[] term = last.term().bytes();
    return session.list(
        BoundSql.system(
            selectEntries()
                + " where term >= ? and (term > ? or row_token > ?) order by "
                + (unique ? "term" : "term, row_token")
                + " limit "
                + count,
            term,
            term,
            last.rowToken()),
        EntryTable::entry);
  }

  /** The row tokens of at most {@code limit} entries of these terms. */
  List<Long> rowTokens(Session session, List<Term> terms, int limit) {
    String bound = unique ? "" : " limit " + limit;
    BoundSql select =
        terms.size() == 1
            ? BoundSql.system(rowTokensOfOneTerm.concat(bound), terms.getFirst().bytes())
            : BoundSql.of(
                vendor,
                out ->
                    out.text("select row_token from " + table + " where term ")
                        .inList(InList.in(terms.stream().map(Term::bytes).toList(), SqlType.BINARY))
                        .text(bound));
    return session.list(select, row -> row.getLong(1));
  }

  /** Compare-and-set: gives the entry to {@code claim}, unless it has changed since it was read. */
  BoundSql restamp(Entry seen, Posting claim, UUID stamp) {
    return BoundSql.system(
            "update " + table + " set row_token = ?, stamp = ?", claim.rowToken(), stamp)
        .followedBy(unchanged(seen));
  }

  /** Compare-and-set: removes the entry, unless it has changed since it was read. */
  public BoundSql delete(Entry seen) {
    return BoundSql.system("delete from " + table).followedBy(unchanged(seen));
  }

  private static BoundSql unchanged(Entry seen) {
    return BoundSql.system(
        " where term = ? and row_token = ? and stamp = ?",
        seen.posting().term().bytes(),
        seen.posting().rowToken(),
        seen.stamp());
  }

  private String selectEntries() {
    return "select term, row_token, stamp from " + table;
  }

  private static Entry entry(Row row) throws SQLException {
    return new Entry(new Posting(new Term(row.getBytes(1)), row.getLong(2)), row.getUuid(3));
  }
}
