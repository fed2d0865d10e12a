package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.ShardsmithException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns callers away at once while their database is down, and knows who is inside. */
public final class Gate {
  /** Not a set, since hashing each session and making an entry for it showed in keyed reads. */
  private final List<Session> inside = new ArrayList<>();

  private volatile @Nullable Supplier<ShardsmithException> refusal;
  private boolean answered;

  public boolean isOpen() {
    return refusal == null;
  }

  /** Throws the reason why it is shut, if it is. */
  public void check() {
    Supplier<ShardsmithException> current = refusal;
    if (current != null) {
      throw current.get();
    }
  }

  public void shut(Supplier<ShardsmithException> refusal) {
    this.refusal = refusal;
  }

  public synchronized boolean isEmpty() {
    return inside.isEmpty();
  }

  /** Breaks every session's connection, so that nobody goes on waiting for an answer. */
  public synchronized void cutOff() {
    inside.forEach(Gate::cut);
  }

  /** On a thread of its own, since a driver may wait for the server even so. */
  static void cut(Session session) {
    Thread.startVirtualThread(
        session.vendor().abortsThroughServer() ? session::disconnect : session::abort);
  }

  void reopen() {
    refusal = null;
  }

  /** Whether any session has ended in good order since this was last asked. */
  synchronized boolean hasAnswered() {
    boolean since = answered;
    answered = false;
    return since;
  }

  synchronized void enter(Session session) {
    inside.add(session);
  }

  synchronized void leave(Session session, boolean inGoodOrder) {
    inside.remove(session);
    answered |= inGoodOrder;
  }
}
