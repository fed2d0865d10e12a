package io.shardsmith.tests.outbox;

import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Stops a client at one statement of a protocol after another, and has a second client go on.
 *
 * <p>Each run takes every {@code stride}th statement, and the three ways to stop start at different
 * ones. With {@code -Dexhaustive} each way is tried at every statement.
 */
final class Stops<D extends Database> {
  private static final Pattern PROTOCOL =
      Pattern.compile(
          "(?is)commit|(insert|update|delete) (?!.*shardsmith_relay).*|select id(, lane, .*)? from shardsmith_.*|select .* from .?person.*");

  private final Nodes<D> nodes;
  private final int stride;

  /** How the client stops. */
  enum Way {
    /** It dies before the statement reaches the database. */
    DIES_BEFORE,
    /** It dies before the reply reaches it. */
    DIES_AFTER,
    /** It sends the statement only once the other client has done all that it can. */
    PAUSES
  }

  /** One run of a protocol, on rows of its own. */
  interface Scenario<D> {
    void act(D victim);

    /** Checks the end, given whether {@link #act} returned. */
    void check(D survivor, boolean acknowledged);
  }

  Stops(Nodes<D> nodes, int stride) {
    this.nodes = nodes;
    this.stride = Boolean.getBoolean("exhaustive") ? 1 : stride;
  }

  /** Returns the statements that it stopped at. */
  List<String> atEachStep(Function<D, Scenario<D>> prepare) throws Exception {
    var stoppedAt = new ArrayList<String>();
    int ways = 0;
    for (Way way : Way.values()) {
      for (int step = ways++ * stride / 3; stopAt(step, way, prepare, stoppedAt); ) {
        step += stride;
      }
    }
    return stoppedAt;
  }

  private boolean stopAt(
      int step, Way way, Function<D, Scenario<D>> prepare, List<String> stoppedAt)
      throws Exception {
    List<Proxy> proxies = nodes.proxies();
    var seen = new AtomicInteger();
    var sprung = new CompletableFuture<String>();
    Predicate<String> isStep =
        sql ->
            PROTOCOL.matcher(sql).matches()
                && seen.getAndIncrement() == step
                && sprung.complete(sql);
    D victim = nodes.openThrough(proxies);
    try {
      Scenario<D> scenario = prepare.apply(victim);
      nodes.awaitDrained();
      List<Trap> traps = proxies.stream().map(proxy -> arm(proxy, way, isStep, proxies)).toList();
      var acknowledged =
          CompletableFuture.runAsync(() -> scenario.act(victim), Thread::startVirtualThread)
              .handle((_, failure) -> failure == null);
      Nodes.await(
          "the step or the end",
          () ->
              sprung.isDone()
                  || (acknowledged.isDone()
                      && nodes.isDrained()
                      && nodes.count("shardsmith_receipt") == 0));
      if (!sprung.isDone()) {
        traps.forEach(Trap::release);
        scenario.check(victim, acknowledged.join());
        return false;
      }
      stoppedAt.add(sprung.join());
      if (way != Way.PAUSES) {
        // The statement that is to be its last needs a moment to run.
        LockSupport.parkNanos(way == Way.DIES_AFTER ? 30_000_000 : 0);
        proxies.forEach(Proxy::takeDown);
      }
      finish(scenario, way, traps, acknowledged);
      return true;
    } catch (AssertionError e) {
      throw new AssertionError(
          "%s at step %d, %s".formatted(way, step, sprung.getNow("the end")), e);
    } finally {
      for (Proxy proxy : proxies) {
        proxy.close();
      }
      Thread.startVirtualThread(victim::close);
    }
  }

  private void finish(
      Scenario<D> scenario, Way way, List<Trap> traps, CompletableFuture<Boolean> acknowledged) {
    try (D survivor = nodes.open()) {
      if (way == Way.PAUSES) {
        // It cannot get to the end if the paused client holds a lock.
        Waits.happensWithin(Duration.ofMillis(300), nodes::isDrained);
        traps.forEach(Trap::release);
      }
      boolean acted = acknowledged.join();
      nodes.awaitDrained();
      scenario.check(survivor, acted);
    }
    // A sweep would come to what the dead client left only after half a minute.
    nodes.execute("delete from shardsmith_receipt");
  }

  private static Trap arm(Proxy proxy, Way way, Predicate<String> isStep, List<Proxy> all) {
    Predicate<String> last =
        sql -> {
          boolean found = isStep.test(sql);
          if (found) {
            all.forEach(Proxy::hold);
          }
          return found;
        };
    return switch (way) {
      case DIES_BEFORE -> proxy.cutBefore(last);
      case DIES_AFTER -> proxy.cutAfter(last);
      case PAUSES -> proxy.holdBefore(isStep);
    };
  }
}
