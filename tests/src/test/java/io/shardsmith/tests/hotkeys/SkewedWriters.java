package io.shardsmith.tests.hotkeys;

import io.shardsmith.tests.hotkeys.Forum.Vote;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.LongStream;

/** Clients that give one post 40% of their votes, and store each in the plain database too. */
final class SkewedWriters implements AutoCloseable {
  static final long HOT = 42;

  private static final long PAUSE_NANOS = 10_000_000;

  private final Site site;
  private final AtomicLong votes = new AtomicLong();
  private final ReadWriteLock agreeing = new ReentrantReadWriteLock(true);
  private final List<CompletableFuture<Void>> running;
  private volatile boolean closed;

  SkewedWriters(Site site, List<Forum> clients) {
    this.site = site;
    this.running =
        clients.stream()
            .map(client ->
                CompletableFuture.runAsync(() -> write(client), Thread.ofPlatform()::start))
            .toList();
  }

  /** Runs a check at a moment when the cluster and the plain database have had the same writes. */
  void betweenWrites(Runnable check) {
    agreeing.writeLock().lock();
    try {
      check.run();
    } finally {
      agreeing.writeLock().unlock();
    }
  }

  /** Makes that many writes at once, with the same skew. */
  void burst(int count) {
    List<Vote> burst = LongStream.range(0, count).mapToObj(_ -> next()).toList();
    betweenWrites(() -> site.write(it -> it.addAll(burst)));
  }

  /** Throws what a write threw, since none may fail. */
  @Override
  public void close() {
    closed = true;
    running.forEach(CompletableFuture::join);
  }

  private void write(Forum client) {
    while (!closed) {
      agreeing.readLock().lock();
      try {
        Vote vote = next();
        client.votes().add(vote);
        site.whole.add(vote);
      } finally {
        agreeing.readLock().unlock();
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private Vote next() {
    long number = votes.getAndIncrement();
    return new Vote(number % 5 < 2 ? HOT : 1000 + number, number, (int) (number % 7), null);
  }
}
