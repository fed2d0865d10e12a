package io.shardsmith.tests.runtime;

import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.Waits;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Holds a client before its n-th statement, on whichever node that is. */
final class Stop {
  /** Leaves out the statements that only set a session up. */
  private static final Predicate<String> STEP =
      Pattern.compile("(?i)^(insert|update|delete|select .* from|commit|rollback|prepare|xa )")
          .asPredicate();

  private final ClubCluster.Proxied client;
  private final List<Trap> traps;
  private final CompletableFuture<Void> work;

  /** Starts {@code work}, and returns when it has been stopped or has ended in fewer steps. */
  Stop(ClubCluster.Proxied client, int step, Runnable work) {
    this.client = client;
    var sent = new AtomicInteger();
    Predicate<String> nth =
        STEP.and(Proxy.BACKGROUND.negate()).and(_ -> sent.incrementAndGet() == step);
    this.traps = client.proxies().stream().map(proxy -> proxy.holdBefore(nth)).toList();
    this.work = ClubTest.inBackground(work);
    Waits.until(() -> this.work.isDone() || wasReached());
  }

  boolean wasReached() {
    return traps.stream().anyMatch(Trap::isSprung);
  }

  /** Lets it go on, and says whether the work was then acknowledged. */
  boolean resume() {
    traps.forEach(Trap::release);
    return work.handle((_, failure) -> failure == null).join();
  }

  /** Cuts it off for good, and says whether the work was acknowledged all the same. */
  boolean kill() {
    client.proxies().forEach(Proxy::takeDown);
    boolean acknowledged = resume();
    // In the background, since a pool takes a while to give up on a node that is down.
    Thread.startVirtualThread(client.club()::close);
    return acknowledged;
  }
}
