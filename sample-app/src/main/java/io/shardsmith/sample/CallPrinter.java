package io.shardsmith.sample;

import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import jakarta.inject.Singleton;

/** Shows which nodes each call visited. */
@Singleton
final class CallPrinter implements CallListener {
  @Override
  public void onCall(CallReport call) {
    IO.println("  %-24s %-10s %s".formatted(call.method(), call.route(), call.nodes()));
  }
}
