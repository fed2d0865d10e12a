package io.shardsmith.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.Transactions;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts calls, routes them again when the map has changed, and reports them. */
final class Calls {
  private static final System.Logger LOG = System.getLogger(Calls.class.getName());
  private static final long LONGEST_PAUSE_MILLIS = 50;

  private final Cluster cluster;
  private final @Nullable Duration deadline;
  private final @Nullable CallListener listener;
  private final Duration patience;

  @SuppressWarnings("ThreadLocalUsage") // Each database has its own transactions.
  private final ThreadLocal<@Nullable Scope> scopes = new ThreadLocal<>();

  Calls(Cluster cluster, ClusterConfig config) {
    this.cluster = cluster;
    this.deadline = config.deadline().orElse(null);
    this.listener = config.listener().orElse(null);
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
    Scope scope = scope();
    ApplicationTransaction transaction = scope.transaction();
    Set<String> visited = listener == null ? null : new ConcurrentSkipListSet<>();
    long start = listener == null ? 0 : System.nanoTime();
    int retries = 0;
    Throwable failure = null;
    try {
      if (transaction != null) {
        transaction.requireAlive();
      }
      var call = new Call(cluster.map(), watch(scope), transaction, visited, scope.missing());
      for (; ; retries++) {
        try {
          return attempt.apply(call);
        } catch (StaleMapException e) {
          routeAgain(call, e, retries);
        }
      }
    } catch (RuntimeException e) {
      failure = e;
      if (transaction != null
          && (e instanceof RetryableException || e instanceof DeadlineExceededException)) {
        transaction.doom(e);
      }
      throw e instanceof ShardsmithException ours ? ours.initMethod(method) : e;
    } finally {
      if (visited != null) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        report(new CallReport(method, kind, List.copyOf(visited), elapsed, retries, failure));
      }
    }
  }

  private void routeAgain(Call call, StaleMapException stale, int retries) {
    long pause = Math.min(retries, LONGEST_PAUSE_MILLIS);
    if (retries * LONGEST_PAUSE_MILLIS > patience.toMillis()) {
      throw new RetryableException("the shard map did not settle", stale.node(), null);
    }
    call.watch().pause(Duration.ofMillis(pause), stale.node());
    cluster.refresh(call.map(), call.watch());
    ApplicationTransaction transaction = call.transaction();
    if (transaction != null && transaction.owner().isPresent()) {
      throw transaction.overtaken(stale);
    }
    call.startAgain(cluster.map());
  }

  private void report(CallReport report) {
    try {
      requireNonNull(listener).onCall(report);
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.WARNING, "the call listener failed", e);
    }
  }
}
