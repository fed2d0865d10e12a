package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a thread's calls inherit from the bodies that they run in.
 *
 * @param missing collects the nodes that a partial read could not reach
 */
record Scope(
    Watch watch, @Nullable ApplicationTransaction transaction, @Nullable Set<String> missing) {
  static final Scope OUTERMOST = new Scope(Watch.NONE, null, null);
}
