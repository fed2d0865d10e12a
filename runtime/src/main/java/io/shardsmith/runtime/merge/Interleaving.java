package io.shardsmith.runtime.merge;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The rows of sorted runs, in order. Of equal rows, those of an earlier run come first.
 *
 * <p>It holds one row of each run or, when a database must rank them, a window of each.
 */
final class Interleaving<T extends @Nullable Object> implements Iterator<Entry<T>> {
  private static final int ROWS_PER_RANKING = 4096;
  private static final int SMALLEST_WINDOW = 64;

  private final List<Run> runs = new ArrayList<>();
  private final PriorityQueue<Run> heads;
  private final Ranking ranking;
  private final int window;
  private boolean needsRanks;
  private int lastRun;

  Interleaving(List<? extends Iterator<Entry<T>>> sorted, Ordering ordering, Ranking ranking) {
    this.ranking = ranking;
    this.heads =
        new PriorityQueue<>((left, right) -> {
          int order = ordering.compare(left.head().compared(), right.head().compared());
          return order != 0 ? order : Integer.compare(left.index, right.index);
        });
    sorted.forEach(rows -> runs.add(new Run(runs.size(), rows)));
    needsRanks = ranking.isNeeded();
    window = needsRanks ? Math.max(SMALLEST_WINDOW, ROWS_PER_RANKING / runs.size()) : 1;
    if (!needsRanks) {
      refill();
    }
  }

  @Override
  public boolean hasNext() {
    if (needsRanks) {
      refill();
    }
    return !heads.isEmpty();
  }

  @Override
  public Entry<T> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Run run = heads.remove();
    Entry<T> entry = run.held.removeFirst();
    lastRun = run.index;
    if (!ranking.isNeeded()) {
      run.topUp();
    }
    if (run.held.isEmpty()) {
      needsRanks = run.rest.hasNext();
    } else {
      heads.add(run);
    }
    return entry;
  }

  /** The index of the run that the latest row came from. */
  int lastRun() {
    return lastRun;
  }

  private void refill() {
    runs.forEach(Run::topUp);
    List<Run> live = runs.stream().filter(run -> !run.held.isEmpty()).toList();
    if (needsRanks && live.size() > 1) {
      ranking.rank(live.stream().flatMap(run -> run.held.stream()).toList());
    }
    needsRanks = false;
    heads.clear();
    heads.addAll(live);
  }

  private final class Run {
    final int index;
    final Iterator<Entry<T>> rest;
    final ArrayDeque<Entry<T>> held = new ArrayDeque<>();

    Run(int index, Iterator<Entry<T>> rest) {
      this.index = index;
      this.rest = rest;
    }

    Entry<T> head() {
      return held.getFirst();
    }

    void topUp() {
      while (held.size() < window && rest.hasNext()) {
        held.add(rest.next());
      }
    }
  }
}
