package io.shardsmith.runtime.index;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Commits stamped entries ahead of the rows, on connections of their own. Entries that the rows
 * lose are left to the janitor.
 */
final class StampedUpdate implements IndexUpdate {
  private final GlobalIndexes all;
  private final Table table;
  private final List<Index> indexes;
  private final Call call;
  private final Transaction transaction;
  private final Postings gained = new Postings();
  private final Postings lost = new Postings();

  StampedUpdate(
      GlobalIndexes all, Table table, List<Index> indexes, Call call, Transaction transaction) {
    this.all = all;
    this.table = table;
    this.indexes = indexes;
    this.call = call;
    this.transaction = transaction;
  }

  @Override
  public List<RowImage> lockRows(Session session, List<@Nullable Object[]> primaryKeys) {
    return IndexedRows.lock(session, table, indexes, primaryKeys);
  }

  @Override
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

  @Override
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

  @Override
  public synchronized void claim() {
    transaction.afterEnd(committed -> all.suspect(committed ? lost : gained));
    gained.forEach((index, postings) -> {
      if (index.exists(call)) {
        new Claim(call, index, transaction.stamp(), all.lockTimeout()).claim(postings);
      }
    });
  }

  @Override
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
