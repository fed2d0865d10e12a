package io.shardsmith.runtime.index;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The index work of one write. Each node's part is recorded as it is written, and then the whole is
 * claimed, before the transaction commits.
 */
public final class IndexUpdate {
  private final GlobalIndexes all;
  private final Table table;
  private final List<Index> indexes;
  private final Call call;
  private final Transaction transaction;
  private final Postings gained = new Postings();
  private final Postings lost = new Postings();

  IndexUpdate(
      GlobalIndexes all, Table table, List<Index> indexes, Call call, Transaction transaction) {
    this.all = all;
    this.table = table;
    this.indexes = indexes;
    this.call = call;
    this.transaction = transaction;
  }

  /** Locks the rows with these primary keys, and returns those that exist. */
  public List<RowImage> lockRows(Session session, List<@Nullable Object[]> primaryKeys) {
    if (primaryKeys.isEmpty()) {
      return List.of();
    }
    Vendor vendor = session.vendor();
    List<Column> columns =
        Stream.concat(
                table.primaryKey().stream(),
                indexes.stream().flatMap(index -> index.definition().columns().stream()))
            .distinct()
            .toList();
    String select =
        "select %s, %s from %s where (%s) "
            .formatted(
                vendor.quoteAll(columns),
                Table.TOKEN_COLUMN,
                vendor.quote(table.name()),
                vendor.quoteAll(table.primaryKey()));
    InList keys = RowImage.keyList(table, primaryKeys);
    return session.list(
        BoundSql.of(vendor, out -> out.text(select).inList(keys).text(" for update")),
        row -> RowImage.withToken(row, columns));
  }

  /**
   * Notes what a write did on one node, and marks the transaction there if rows gained terms.
   *
   * @param before the rows as they were read under their locks
   */
  public void record(Branch branch, List<RowImage> before, List<RowImage> after) {
    Postings had = Postings.of(indexes, before);
    Postings has = Postings.of(indexes, after);
    Postings added = has.without(had);
    if (!added.isEmpty()) {
      branch.mark(transaction.stamp());
    }
    synchronized (this) {
      gained.addAll(added);
      lost.addAll(had.without(has));
    }
  }

  /** Inserts one row and {@linkplain #record records} it, in a round trip fewer. */
  public void insert(Branch branch, BoundSql statement, RowImage row) {
    Postings added = Postings.of(indexes, List.of(row));
    if (added.isEmpty()) {
      branch.session().update(statement);
    } else {
      branch.writeAndMark(statement, transaction.stamp());
      synchronized (this) {
        gained.addAll(added);
      }
    }
  }

  /** Commits an entry for each term that a row gained. */
  public synchronized void claim() {
    transaction.afterEnd(committed -> all.suspect(committed ? lost : gained));
    gained.forEach((index, postings) -> {
      if (index.exists(call)) {
        new Claim(call, index, transaction.stamp(), all.lockTimeout()).claim(postings);
      }
    });
  }

  /**
   * As {@link #claim}, for a distributed transaction whose rows changed their key: a unique term
   * that one of them lost passes to the row that gained it.
   */
  public synchronized void claimOrHandOver() {
    var handOvers = new ArrayList<Runnable>();
    gained.forEach((index, postings) -> {
      if (index.definition().unique() && index.exists(call)) {
        List<Entry> held =
            index.entriesAt(call, postings).stream()
                .filter(entry -> lost.contains(index, entry.posting()))
                .toList();
        var byTerm = new HashMap<Term, Posting>();
        postings.forEach(posting -> byTerm.put(posting.term(), posting));
        held.forEach(entry -> postings.remove(byTerm.get(entry.posting().term())));
        handOvers.add(() -> HandOver.run(call, transaction, index, held, byTerm));
      }
    });
    // Claims use other connections, so they come before this transaction locks any entry.
    claim();
    handOvers.forEach(Runnable::run);
  }
}
