package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.NodeUnavailableException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Probes a database, and keeps its gate shut while it refuses or hangs. A database that answers
 * anyone else meanwhile is only busy.
 */
public final class Pulse {
  /** Silence is counted in ticks, so that a pause of this process is not held against the node. */
  private static final Duration TICK = Duration.ofMillis(100);

  private final Endpoint endpoint;
  private final Consumer<Session> probe;
  private @Nullable CompletableFuture<?> unanswered;

  public Pulse(Endpoint endpoint, Consumer<Session> probe) {
    this.endpoint = endpoint;
    this.probe = probe;
  }

  /** Says whether the probe succeeded. One that hangs is waited for again, and not repeated. */
  public boolean beat() {
    Gate gate = endpoint.gate();
    gate.hasAnswered();
    CompletableFuture<?> answer =
        unanswered == null
            ? CompletableFuture.runAsync(this::probeTwice, Thread::startVirtualThread)
            : unanswered;
    unanswered = null;
    long mostTicks = endpoint.silenceLimit().dividedBy(TICK);
    for (long ticks = 0; ticks < mostTicks; ticks = gate.hasAnswered() ? 0 : ticks + 1) {
      try {
        answer.get(TICK.toMillis(), TimeUnit.MILLISECONDS);
        gate.reopen();
        return true;
      } catch (TimeoutException _) {
        // One more tick.
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof NodeUnavailableException refused)) {
          throw e.getCause() instanceof RuntimeException other
              ? other
              : new IllegalStateException(e);
        }
        if (!gate.hasAnswered()) {
          if (!gate.isOpen()) {
            gate.cutOff();
          }
          shut("could not connect to " + endpoint.address(), (SQLException) refused.getCause());
        }
        return false;
      } catch (InterruptedException e) {
        throw Watch.interrupted(endpoint.name(), e);
      }
    }
    unanswered = answer;
    shut("no answer came from " + endpoint.address(), null);
    gate.cutOff();
    return false;
  }

  /** One broken connection does not show that the database is down. */
  private void probeTwice() {
    Session first = endpoint.borrowForProbe();
    try (first) {
      probe.accept(first);
    } catch (NodeUnavailableException _) {
      try (Session second = endpoint.borrowForProbe()) {
        probe.accept(second);
      }
    }
  }

  private void shut(String problem, @Nullable SQLException cause) {
    endpoint.gate().shut(() -> new NodeUnavailableException(problem, endpoint.name(), cause));
  }
}
