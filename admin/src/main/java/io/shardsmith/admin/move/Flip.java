package io.shardsmith.admin.move;

import io.shardsmith.admin.move.dialect.Guards;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Freezes a move's ranges, sends the last changes, and has the source give them up. */
final class Flip {
  private static final Duration FIRST_DEADLINE = Duration.ofMillis(250);
  private static final Duration LONGEST_DEADLINE = Transfer.LONGEST_FREEZE.minusSeconds(1);

  /** With so few changes in a round, the last one is as short as it can be. */
  private static final int FEW_CHANGES = 50;

  private static final int MOST_ROUNDS = 20;

  private final Site site;
  private final Cargo cargo;
  private final Copy copy;
  private final Guards sourceGuards;
  private final @Nullable Guards targetGuards;

  Flip(Site site, Cargo cargo, Copy copy) {
    this.site = site;
    this.cargo = cargo;
    this.copy = copy;
    this.sourceGuards = site.fence().guardsOn(site.source());
    Guards onTarget = site.fence().guardsOn(site.target());
    this.targetGuards = onTarget.exist() ? onTarget : null;
  }

  /** Tries until it succeeds. Writers get at least as long between two freezes as in one. */
  void run() {
    for (Duration deadline = FIRST_DEADLINE; !tryWithin(deadline); ) {
      site.report("waiting to freeze again");
      site.cluster().pause(deadline);
      deadline = Collections.min(List.of(deadline.multipliedBy(2), LONGEST_DEADLINE));
    }
  }

  private boolean tryWithin(Duration deadline) {
    // A long transaction is waited for now, while that holds up nobody.
    site.report("waiting for transactions to end");
    sourceGuards.awaitAdmittedWriters(cargo.tables(), Watch.NONE);
    awaitStaleWritesOnTarget(Watch.NONE);
    copy.drain();
    try (var _ = site.lockSchema()) {
      site.requireUnchanged(cargo);
      rehearse();
      for (int round = 0; round < MOST_ROUNDS && copy.drain() > FEW_CHANGES; round++) {
        site.report("catching up");
      }
      if (freezeAndGive(Watch.NONE.within(deadline))) {
        site.report("taking");
        site.take();
        return true;
      }
    }
    site.thaw();
    return false;
  }

  /** Loads the code and warms the caches that a freeze needs, while that holds up nobody. */
  private void rehearse() {
    site.requireSameColumns(cargo);
    for (Node node : List.of(site.source(), site.target())) {
      node.use(rolledBack -> {
        rolledBack.begin();
        MapStore.assign(rolledBack, site.move().group(), site.move().ranges());
      });
    }
  }

  private boolean freezeAndGive(Watch watch) {
    try {
      site.report("freezing");
      if (!freeze()) {
        throw new ClusterException(site.source().name() + " is no longer sending " + site.move());
      }
      site.report("sending the last changes");
      sourceGuards.awaitAdmittedWriters(cargo.tables(), watch);
      Parallel.forEach(
          List.<Runnable>of(() -> copy.drainRest(watch), () -> site.requireSameColumns(cargo)),
          Runnable::run);
      awaitStaleWritesOnTarget(watch);
      site.report("flipping");
      return give();
    } catch (NodeUnavailableException e) {
      throw e;
    } catch (DeadlineExceededException | RetryableException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      return false;
    }
  }

  private boolean freeze() {
    Transfer sending = site.at(Transfer.Stage.SENDING);
    return site.fence().decide(site.source(), it -> sending.advance(it, Transfer.Stage.FROZEN));
  }

  /** This fails if a client has lost patience, and undone the freeze. */
  private boolean give() {
    Transfer frozen = site.at(Transfer.Stage.FROZEN);
    long seal = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    site.fence().write(site.target(), session -> frozen.seal(session, seal));
    return site.fence()
        .decide(
            site.source(),
            session -> {
              boolean given = frozen.advance(session, Transfer.Stage.GIVEN);
              frozen.seal(session, seal);
              return given;
            });
  }

  /**
   * A client that last looked when the target owned these ranges may be writing there. Its
   * statement must not read an unfinished copy, and then pass the guard once the target has taken.
   */
  private void awaitStaleWritesOnTarget(Watch watch) {
    if (targetGuards != null) {
      targetGuards.awaitRunningWrites(cargo.tables(), watch);
    }
  }
}
