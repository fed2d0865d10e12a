package io.shardsmith.sample.demo;

import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Counts the calls that have visited each node. */
@Singleton
final class CallCounts implements CallListener {
  private final Map<String, Long> calls = new ConcurrentHashMap<>();

  @Override
  public void onCall(CallReport call) {
    call.nodes().forEach(node -> calls.merge(node, 1L, Long::sum));
  }

  long to(String node) {
    return calls.getOrDefault(node, 0L);
  }
}
