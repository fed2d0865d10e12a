package io.shardsmith.runtime.readreplica;

import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Races a read that is slow on its replicas against the same read on the primaries. */
final class Hedge {
  private Hedge() {}

  /** Both attempts run on threads of their own, so that one that hangs holds up nobody. */
  static <R> R run(Call call, ReplicaRead replicas, Duration delay, Function<Call, R> attempt) {
    Call early = call.fork(call.watch().cancellable(), replicas);
    Call late = call.fork(call.watch().cancellable(), null);
    try {
      CompletableFuture<Answer<R>> first = start(early, attempt);
      call.watch()
          .await(
              first
                  .thenRun(() -> {})
                  .completeOnTimeout(null, delay.toNanos(), TimeUnit.NANOSECONDS),
              "a replica");
      CompletableFuture<Answer<R>> winner =
          first.isDone() || !replicas.hasUsedReplica()
              ? first
              : firstToSucceed(first, start(late, attempt));
      call.watch().await(winner, "a replica");
      Answer<R> answer = winner.join();
      call.join(answer.call());
      return answer.result();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      replicas.cancel();
      early.watch().cancel();
      late.watch().cancel();
    }
  }

  private record Answer<R>(Call call, R result) {}

  private static <R> CompletableFuture<Answer<R>> start(Call call, Function<Call, R> attempt) {
    return CompletableFuture.supplyAsync(
        () -> new Answer<>(call, attempt.apply(call)), Thread::startVirtualThread);
  }

  /** If both fail, the primaries' error counts. */
  private static <T> CompletableFuture<T> firstToSucceed(
      CompletableFuture<T> onReplicas, CompletableFuture<T> onPrimaries) {
    CompletableFuture<T> replicasFirst = onReplicas.exceptionallyCompose(_ -> onPrimaries);
    return replicasFirst.applyToEither(
        onPrimaries.exceptionallyCompose(_ -> replicasFirst), Function.identity());
  }
}
