package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a thread's calls inherit from the bodies that they run in.
 *
 * @param deadline the watch without the transaction's timeout
 * @param missing collects the nodes that a partial read could not reach
 */
record Scope(
    Watch watch,
    Watch deadline,
    @Nullable ApplicationTransaction transaction,
    @Nullable Set<String> missing) {
  static final Scope OUTERMOST = new Scope(Watch.NONE, Watch.NONE, null, null);

  Scope withDeadline(Duration limit) {
    return new Scope(watch.within(limit), deadline.within(limit), transaction, missing);
  }

  Scope withTimeout(@Nullable Duration timeout) {
    return timeout == null
        ? this
        : new Scope(watch.within(timeout), deadline, transaction, missing);
  }

  Scope in(ApplicationTransaction transaction) {
    return new Scope(watch, deadline, transaction, missing);
  }

  Scope outsideTransaction() {
    return new Scope(deadline, deadline, null, missing);
  }

  Scope collecting(Set<String> missing) {
    return new Scope(watch, deadline, transaction, missing);
  }
}
