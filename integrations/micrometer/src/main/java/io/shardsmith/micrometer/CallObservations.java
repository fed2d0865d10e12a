package io.shardsmith.micrometer;

import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.RouteKind;

/**
 * Makes each call an observation named {@code shardsmith.call}, and so a span of the caller's
 * trace.
 *
 * {@snippet :
 * ShardedShop.open(config.withListener(new CallObservations(observationRegistry)))
 * }
 */
public final class CallObservations implements CallListener {
  private final ObservationRegistry registry;
  private final KeyValues common;

  public CallObservations(ObservationRegistry registry) {
    this(registry, KeyValues.empty());
  }

  /** With low-cardinality keys for every observation, which tell one database from another. */
  public CallObservations(ObservationRegistry registry, KeyValues keys) {
    this.registry = registry;
    this.common = keys;
  }

  @Override
  public CallListener onStart(String method, RouteKind route) {
    if (registry.isNoop()) {
      return this;
    }
    Observation observation =
        Observation.createNotStarted("shardsmith.call", registry)
            .contextualName(method)
            .lowCardinalityKeyValues(common.and("method", method, "route", Names.of(route)))
            .start();
    Observation.Scope scope = observation.openScope();
    return call -> {
      scope.close();
      stop(observation, call);
    };
  }

  /** Hears only of calls that nothing observes. */
  @Override
  public void onCall(CallReport call) {}

  private static void stop(Observation observation, CallReport call) {
    observation
        .highCardinalityKeyValue("nodes", String.join(",", call.nodes()))
        .highCardinalityKeyValue("rows", Long.toString(call.rows()))
        .highCardinalityKeyValue("retries", Integer.toString(call.retries()));
    Throwable failure = call.failure();
    if (failure != null) {
      observation.error(failure);
    }
    observation.stop();
  }
}
