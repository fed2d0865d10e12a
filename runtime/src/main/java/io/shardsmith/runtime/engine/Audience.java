package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.RouteKind;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** The listeners to one call. None of them can fail the call, or keep it from the others. */
final class Audience {
  private static final System.Logger LOG = System.getLogger(Audience.class.getName());

  private final @Nullable CallListener[] waiting;
  private final Set<String> visited = new CopyOnWriteArraySet<>();
  private final long start;

  Audience(List<CallListener> listeners, String method, RouteKind route) {
    waiting = new CallListener[listeners.size()];
    for (int i = 0; i < waiting.length; i++) {
      try {
        waiting[i] = listeners.get(i).onStart(method, route);
      } catch (RuntimeException e) {
        failed(e);
      }
    }
    start = System.nanoTime();
  }

  /** Where the call notes its nodes, from any thread. */
  Set<String> visited() {
    return visited;
  }

  List<String> nodes() {
    return visited.size() < 2 ? List.copyOf(visited) : visited.stream().sorted().toList();
  }

  long elapsedNanos() {
    return System.nanoTime() - start;
  }

  /** The last to hear of the start is the first to hear of the end, so that their scopes nest. */
  void tell(CallReport report) {
    for (int i = waiting.length - 1; i >= 0; i--) {
      CallListener listener = waiting[i];
      try {
        if (listener != null) {
          listener.onCall(report);
        }
      } catch (RuntimeException e) {
        failed(e);
      }
    }
  }

  private static void failed(RuntimeException e) {
    LOG.log(System.Logger.Level.WARNING, "a call listener failed", e);
  }
}
