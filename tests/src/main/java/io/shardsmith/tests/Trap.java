package io.shardsmith.tests;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Something that a {@link Proxy} does once, to the next statement that matches. */
public final class Trap {
  enum Action {
    HOLD,
    CUT_BEFORE,
    CUT_AFTER
  }

  private final Action action;
  private final Predicate<String> statement;
  private final CompletableFuture<Boolean> sprung = new CompletableFuture<>();
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();

  Trap(Action action, Predicate<String> statement) {
    this.action = action;
    this.statement = statement;
  }

  public boolean isSprung() {
    return sprung.isDone();
  }

  /** Waits until a statement has matched, and fails if none does in half a minute. */
  public void awaitSprung() {
    sprung.copy().orTimeout(30, TimeUnit.SECONDS).join();
  }

  /** Lets a held statement go on, or disarms a trap that has not sprung. */
  public void release() {
    released.complete(true);
  }

  Action action() {
    return action;
  }

  boolean springOn(String sql) {
    return !released.isDone() && statement.test(sql) && sprung.complete(true);
  }

  void awaitRelease() {
    released.join();
  }
}
