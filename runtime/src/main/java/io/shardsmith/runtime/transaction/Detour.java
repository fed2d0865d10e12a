package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Session;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends a call's reads of rows to replicas where it can. Index lookups never take it. */
public interface Detour {
  /** Runs the statement on a replica of the owner, or else returns what {@code onPrimary} does. */
  <R extends @Nullable Object> R read(
      Call call, Owner owner, Function<Session, R> statement, Supplier<R> onPrimary);
}
