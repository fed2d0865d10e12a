package io.shardsmith.runtime.index;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Commits the entries that a transaction's new rows need, before the rows themselves commit. The
 * transaction's marker must be in place on each of their nodes.
 */
public final class Claim {
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);

  private final Call call;
  private final Index index;
  private final EntryTable entries;
  private final UUID stamp;
  private final Duration patience;

  public Claim(Call call, Index index, UUID stamp, Duration patience) {
    this.call = call;
    this.index = index;
    this.entries = index.entries();
    this.stamp = stamp;
    this.patience = patience;
  }

  public void claim(Set<Posting> postings) {
    var places = new HashSet<Object>();
    for (Posting posting : postings) {
      index.requireFits(posting.term());
      if (!places.add(entries.identity(posting))) {
        throw taken(posting);
      }
    }
    Batch.run(index.byEntryNode(call, postings), this::claimOnOneNode);
  }

  private boolean claimOnOneNode(Batch<Posting> batch) {
    long start = System.nanoTime();
    List<Posting> absent = batch.items();
    List<Posting> contested = List.of();
    for (int round = 0; ; round++) {
      var pending = new ArrayList<>(contested);
      if (!absent.isEmpty() && !insert(batch.owner(), absent)) {
        pending.addAll(absent);
      }
      if (pending.isEmpty()) {
        return true;
      }
      String node = batch.owner().node().name();
      if (System.nanoTime() - start > patience.toNanos()) {
        throw new RetryableException(
            "another transaction kept a value of global index " + index.definition().name(),
            node,
            null);
      }
      call.watch()
          .pause(Duration.ofMillis(Math.min((long) round * round, LONGEST_PAUSE.toMillis())), node);
      pending.sort(Posting.ORDER);
      Map<Object, Entry> present = read(batch.owner(), pending);
      absent = pending.stream().filter(it -> !present.containsKey(entries.identity(it))).toList();
      pending.removeAll(new HashSet<>(absent));
      contested = takeOver(batch.owner(), pending, present);
    }
  }

  private boolean insert(Owner owner, List<Posting> postings) {
    return unlessInConflict(
        () -> call.upkeep(owner, session -> entries.insertIfAbsent(session, postings, stamp)),
        false);
  }

  private Map<Object, Entry> read(Owner owner, List<Posting> postings) {
    return call.upkeep(owner, session -> entries.read(session, postings)).stream()
        .collect(Collectors.toMap(entry -> entries.identity(entry.posting()), entry -> entry));
  }

  /** Restamps the entries that are free to take, and returns the postings that must try again. */
  private List<Posting> takeOver(Owner owner, List<Posting> postings, Map<Object, Entry> present) {
    var waiting = new ArrayList<Posting>();
    var free = new LinkedHashMap<Posting, Entry>();
    var endedByMarker = new HashMap<List<Object>, Boolean>();
    for (Posting posting : postings) {
      Entry entry = requireNonNull(present.get(entries.identity(posting)));
      if (entry.stamp().equals(stamp)) {
        if (!entry.posting().equals(posting)) {
          throw taken(entry.posting());
        }
        continue;
      }
      Owner rowOwner = index.rowOwner(call, entry.posting());
      boolean ended =
          endedByMarker.computeIfAbsent(
              List.of(entry.stamp(), rowOwner), _ -> Markers.hasEnded(call, rowOwner, entry));
      if (ended) {
        free.put(posting, entry);
      } else {
        waiting.add(posting);
      }
    }
    requireNoOtherKeyHasTerm(free);
    waiting.addAll(restamp(owner, free));
    return waiting;
  }

  /** Within one key, the local unique index has already decided. */
  private void requireNoOtherKeyHasTerm(Map<Posting, Entry> free) {
    List<Posting> others =
        free.values().stream().map(Entry::posting).filter(held -> !free.containsKey(held)).toList();
    for (Posting held : index.withRows(call, others)) {
      throw taken(held);
    }
  }

  /** Returns the postings whose entries changed before they could be restamped. */
  private List<Posting> restamp(Owner owner, Map<Posting, Entry> free) {
    List<Posting> postings = List.copyOf(free.keySet());
    if (postings.isEmpty()) {
      return postings;
    }
    var updates = new ArrayList<BoundSql>();
    free.forEach((posting, entry) -> updates.add(entries.restamp(entry, posting, stamp)));
    int[] counts =
        unlessInConflict(
            () -> call.upkeep(owner, session -> session.batch(updates)), new int[updates.size()]);
    return IntStream.range(0, counts.length)
        .filter(i -> counts[i] != 1)
        .mapToObj(postings::get)
        .toList();
  }

  /** Entries are written outside the transaction, so losing a deadlock only means trying again. */
  private static <R> R unlessInConflict(Supplier<R> write, R otherwise) {
    try {
      return write.get();
    } catch (NodeUnavailableException e) {
      throw e;
    } catch (RetryableException _) {
      return otherwise;
    }
  }

  private DuplicateKeyException taken(Posting holder) {
    return new DuplicateKeyException(
        index.rowOwner(call, holder).node().name(), index.definition().name(), null);
  }
}
