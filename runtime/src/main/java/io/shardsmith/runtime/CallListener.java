package io.shardsmith.runtime;

/** Hears of each repository call when it ends, on the thread that made it. */
@FunctionalInterface
public interface CallListener {
  /** An exception from here is logged, and does not change the call's outcome. */
  void onCall(CallReport report);
}
