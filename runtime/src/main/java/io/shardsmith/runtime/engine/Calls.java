package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.Transactions;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Starts calls, routes them again when the map has changed, and reports them. */
final class Calls {
  private static final long LONGEST_PAUSE_MILLIS = 50;

  private final Cluster cluster;
  private final @Nullable Duration deadline;
  private final List<CallListener> listeners;
  private final Duration patience;

  @SuppressWarnings("ThreadLocalUsage") // Each database has its own transactions.
  private final ThreadLocal<@Nullable Scope> scopes = new ThreadLocal<>();

  Calls(Cluster cluster, ClusterConfig config) {
    this.cluster = cluster;
    this.deadline = config.deadline().orElse(null);
    this.listeners = config.listeners();
    this.patience = config.connectionTimeout();
  }

  Scope scope() {
    Scope scope = scopes.get();
    return scope == null ? Scope.OUTERMOST : scope;
  }

  void enter(Scope scope) {
    scopes.set(scope);
  }

  /** The watch for a call that starts now. */
  Watch watch(Scope scope) {
    return deadline == null ? scope.watch() : scope.watch().within(deadline);
  }

  <T extends @Nullable Object, X extends Exception> T within(
      Scope scope, Transactions.Work<T, X> body) throws X {
    Scope outer = scopes.get();
    scopes.set(scope);
    try {
      return body.call();
    } finally {
      scopes.set(outer);
    }
  }

  <R extends @Nullable Object> R run(String method, RouteKind kind, Function<Call, R> attempt) {
    return run(method, kind, false, attempt, _ -> 0);
  }

  <R> R read(String method, RouteKind kind, Function<Call, R> attempt, ToLongFunction<R> rowsOf) {
    return run(method, kind, false, attempt, rowsOf);
  }

  <R> R write(String method, RouteKind kind, Function<Call, R> attempt, ToLongFunction<R> rowsOf) {
    return run(method, kind, true, attempt, rowsOf);
  }

  private <R extends @Nullable Object> R run(
      String method,
      RouteKind kind,
      boolean write,
      Function<Call, R> attempt,
      ToLongFunction<R> rowsOf) {
    Scope scope = scope();
    ApplicationTransaction transaction = scope.transaction();
    Audience audience = listeners.isEmpty() ? null : new Audience(listeners, method, kind);
    Set<String> visited = audience == null ? null : audience.visited();
    long rows = 0;
    int retries = 0;
    Throwable failure = null;
    try {
      if (transaction != null) {
        transaction.requireAlive();
      }
      var call = new Call(cluster.map(), watch(scope), transaction, visited, scope.missing());
      Runnable undo = transaction == null ? null : transaction.undoOfFirstCall();
      for (; ; retries++) {
        try {
          R result = attempt.apply(call);
          rows = rowsOf.applyAsLong(result);
          return result;
        } catch (StaleMapException e) {
          if (undo != null) {
            undo.run();
          } else if (transaction != null) {
            throw transaction.overtaken(e);
          }
          routeAgain(call, e, retries);
        } catch (NodeUnavailableException e) {
          if (transaction != null || !hasOtherNodesNow(call)) {
            throw e;
          }
          call.startAgain(cluster.map());
        }
      }
    } catch (RuntimeException e) {
      failure = e;
      if (transaction != null
          && (e instanceof RetryableException || e instanceof DeadlineExceededException)) {
        transaction.doom(e);
      }
      throw e instanceof ShardsmithException ours ? ours.initMethod(method) : e;
    } catch (Error e) {
      failure = e;
      throw e;
    } finally {
      if (audience != null) {
        Duration elapsed = Duration.ofNanos(audience.elapsedNanos());
        audience.tell(
            new CallReport(method, kind, write, audience.nodes(), rows, elapsed, retries, failure));
      }
    }
  }

  /** Waits, holding nothing, until no freeze is known, so that a retry does not meet the same. */
  void awaitThaw(Watch watch) {
    long start = System.nanoTime();
    cluster.catchUp(cluster.map(), watch);
    for (int tries = 1;
        !cluster.map().freezes().isEmpty() && System.nanoTime() - start < patience.toNanos();
        tries++) {
      watch.pause(Duration.ofMillis(Math.min(tries, LONGEST_PAUSE_MILLIS)), "a move");
      cluster.catchUp(cluster.map(), watch);
    }
  }

  /** Whether a node has been connected, replaced or removed since the call was routed. */
  private boolean hasOtherNodesNow(Call call) {
    return !cluster.map().nodes().equals(call.map().nodes());
  }

  private void routeAgain(Call call, StaleMapException stale, int retries) {
    long pause = Math.min(retries, LONGEST_PAUSE_MILLIS);
    if (retries * LONGEST_PAUSE_MILLIS > patience.toMillis()) {
      throw new RetryableException("the shard map did not settle", stale.node(), null);
    }
    call.watch().pause(Duration.ofMillis(pause), stale.node());
    cluster.catchUp(call.map(), call.watch());
    call.startAgain(cluster.map());
  }
}
