package io.shardsmith.runtime.index;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.RangeMap;
import io.shardsmith.runtime.transaction.Call;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Removes entries that no row has. They are harmless but for their cost, so this client's own are
 * only queued in memory, and a sweep that all clients share finds whatever a crash left behind.
 */
public final class Janitor {
  private static final int MOST_QUEUED = 100_000;
  private static final int SWEEP_STEP = 1000;
  private static final Posting START = new Posting(new Term(new byte[0]), Long.MIN_VALUE);

  private final Index index;
  private final BlockingQueue<Posting> suspects = new LinkedBlockingQueue<>(MOST_QUEUED);

  public Janitor(Index index) {
    this.index = index;
  }

  /** Queues postings whose rows may be gone. Those that do not fit are left to the sweep. */
  void suspect(Collection<Posting> postings) {
    for (Posting posting : postings) {
      if (!suspects.offer(posting)) {
        return;
      }
    }
  }

  void removeSuspects(Call call) {
    var postings = new HashSet<Posting>();
    suspects.drainTo(postings);
    for (Batch<Posting> batch : index.byEntryNode(call, postings)) {
      removeStale(
          call,
          batch.owner(),
          call.upkeep(batch.owner(), session -> index.entries().read(session, batch.items())));
    }
  }

  /** Checks the next entries on each node, and goes on for as long as it finds stale ones. */
  public void sweep(Call call) {
    for (Owner owner : index.entries().placement(call).owners()) {
      List<Entry> next;
      do {
        next = call.upkeep(owner, this::advance);
      } while (removeStale(call, owner, next) > 0 && next.size() == SWEEP_STEP);
    }
  }

  /** Removes the stale ones among one node's entries, and returns how many they were. */
  public int removeStale(Call call, Owner owner, List<Entry> entries) {
    RangeMap<Owner> placement = index.entries().placement(call);
    // During a move, a node also holds copies of entries that are not its own.
    List<Entry> own =
        entries.stream()
            .filter(entry -> placement.ownerOf(entry.posting().term().token()).equals(owner))
            .toList();
    List<BoundSql> deletes =
        stale(call, own).stream()
            .sorted(Comparator.comparing(Entry::posting, Posting.ORDER))
            .map(index.entries()::delete)
            .toList();
    if (!deletes.isEmpty()) {
      call.upkeep(owner, session -> session.batch(deletes));
    }
    return deletes.size();
  }

  /** The entries whose writers have ended, and whose rows do not exist. */
  public List<Entry> stale(Call call, List<Entry> entries) {
    var endedByMarker = new HashMap<List<Object>, Boolean>();
    List<Entry> ended =
        withoutRows(call, entries).stream()
            .filter(entry -> {
              Owner rowOwner = index.rowOwner(call, entry.posting());
              return endedByMarker.computeIfAbsent(
                  List.of(entry.stamp(), rowOwner), _ -> Markers.hasEnded(call, rowOwner, entry));
            })
            .toList();
    // The first look only saved waits. A writer may have committed since, so this one decides.
    return withoutRows(call, ended);
  }

  /** The entries that no committed row has now. A running writer may explain any of them. */
  public List<Entry> withoutRows(Call call, List<Entry> entries) {
    Set<Posting> live = index.withRows(call, entries.stream().map(Entry::posting).toList());
    return entries.stream().filter(entry -> !live.contains(entry.posting())).toList();
  }

  /** Reads the entries after the node's bookmark, and moves it on, or back to the start. */
  private List<Entry> advance(Session session) {
    String name = index.definition().name();
    List<Posting> bookmark =
        session.list(
            BoundSql.system(
                "select last_term, last_row_token from shardsmith_sweep where index_name = ?",
                name),
            row -> new Posting(new Term(row.getBytes(1)), row.getLong(2)));
    Posting from = bookmark.isEmpty() ? START : bookmark.getFirst();
    List<Entry> entries = index.entries().readAfter(session, from, SWEEP_STEP);
    Posting to = entries.size() < SWEEP_STEP ? START : entries.getLast().posting();
    if (!to.equals(from)) {
      String save =
          bookmark.isEmpty()
              ? "insert into shardsmith_sweep (last_term, last_row_token, index_name) values (?, ?, ?)"
              : "update shardsmith_sweep set last_term = ?, last_row_token = ? where index_name = ?";
      try {
        session.update(BoundSql.system(save, to.term().bytes(), to.rowToken(), name));
      } catch (DuplicateKeyException _) {
        // Another client's sweep has just placed the first bookmark.
      }
    }
    return entries;
  }
}
