package io.shardsmith.testkit;

import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.Transactions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Collects the application's calls, on whatever thread, while some work runs. */
final class CallRecorder implements CallListener {
  private final Set<Consumer<CallReport>> recordings = ConcurrentHashMap.newKeySet();

  <X extends Exception> List<CallReport> record(Transactions.Action<X> work) throws X {
    var calls = new ConcurrentLinkedQueue<CallReport>();
    Consumer<CallReport> recording = calls::add;
    recordings.add(recording);
    try {
      work.run();
    } finally {
      recordings.remove(recording);
    }
    return List.copyOf(calls);
  }

  @Override
  public void onCall(CallReport report) {
    // Relays, handlers and gauges make calls at times that no test controls.
    if (!Thread.currentThread().getName().startsWith("shardsmith")) {
      recordings.forEach(recording -> recording.accept(report));
    }
  }
}
