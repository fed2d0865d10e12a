package io.shardsmith.tests.moves;

import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A call that has been routed, and whose statement is held on its way to the node. */
record Held<T>(Trap trap, CompletableFuture<T> result) {
  static <T> Held<T> of(Proxy proxy, String text, Supplier<T> call) {
    Trap trap = proxy.holdBefore(sql -> sql.replaceAll("[`\"]", "").contains(text));
    var held = new Held<>(trap, CompletableFuture.supplyAsync(call, Held::start));
    trap.awaitSprung();
    return held;
  }

  static CompletableFuture<Void> aside(Runnable work) {
    return CompletableFuture.runAsync(work, Held::start);
  }

  T finish() {
    trap.release();
    return result.join();
  }

  private static void start(Runnable work) {
    Thread.ofPlatform().daemon().start(work);
  }
}
