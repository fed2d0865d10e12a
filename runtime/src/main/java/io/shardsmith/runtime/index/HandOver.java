package io.shardsmith.runtime.index;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Passes unique terms from one key to another, for a distributed transaction that has deleted their
 * rows under the old key and inserted them under the new.
 *
 * <p>An entry names one key, so no order of separate commits keeps both rows findable. The entries
 * therefore change inside the transaction. Until it ends, its lock on an entry holds back any
 * compare-and-set; after that, the entry bears its stamp, which others wait out on the new node.
 */
final class HandOver {
  private HandOver() {}

  /**
   * Points the entries at their new rows.
   *
   * @param entries as they were read, each for a row that the transaction has deleted
   * @param gained the new posting of each entry's term
   */
  static void run(
      Call call,
      Transaction transaction,
      Index index,
      List<Entry> entries,
      Map<Term, Posting> gained) {
    Map<Posting, Entry> byPosting = new HashMap<>();
    Set<UUID> ended = new HashSet<>();
    for (Entry entry : entries) {
      Owner rowOwner = index.rowOwner(call, entry.posting());
      if (ended.add(entry.stamp()) && !Markers.hasEnded(call, rowOwner, entry)) {
        throw contested(index, rowOwner);
      }
      byPosting.put(requireNonNull(gained.get(entry.posting().term())), entry);
    }
    for (Batch<Posting> batch : index.byEntryNode(call, byPosting.keySet())) {
      List<BoundSql> updates =
          batch.items().stream()
              .map(to ->
                  index
                      .entries()
                      .restamp(requireNonNull(byPosting.get(to)), to, transaction.stamp()))
              .toList();
      int[] counts = transaction.on(call, batch.owner()).session().batch(updates);
      if (IntStream.of(counts).anyMatch(count -> count != 1)) {
        throw contested(index, batch.owner());
      }
    }
  }

  private static RetryableException contested(Index index, Owner owner) {
    return new RetryableException(
        "another transaction was using a value of global index " + index.definition().name(),
        owner.node().name(),
        null);
  }
}
