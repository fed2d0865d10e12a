package io.shardsmith.sample.web;

import io.micronaut.http.HttpRequest;
import io.micronaut.http.MutableHttpResponse;
import io.micronaut.http.annotation.RequestFilter;
import io.micronaut.http.annotation.ResponseFilter;
import io.micronaut.http.annotation.ServerFilter;
import io.micronaut.http.context.ServerRequestContext;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Lists a request's database calls in its response, for the page and the browser's network panel:
 * {@code Server-Timing: key;desc="Orders.add node-2";dur=0.4}.
 */
@ServerFilter("/api/**")
final class CallTrail implements CallListener {
  private static final String ATTRIBUTE = "shop.calls";

  private record Trail(List<CallReport> calls) {}

  @RequestFilter
  void begin(HttpRequest<?> request) {
    request.setAttribute(ATTRIBUTE, new Trail(new ArrayList<>()));
  }

  @Override
  public void onCall(CallReport call) {
    ServerRequestContext.currentRequest().flatMap(CallTrail::callsOf).ifPresent(it -> it.add(call));
  }

  @ResponseFilter
  void report(HttpRequest<?> request, MutableHttpResponse<?> response) {
    callsOf(request)
        .orElse(List.of())
        .forEach(it -> response.header("Server-Timing", describe(it)));
  }

  private static Optional<List<CallReport>> callsOf(HttpRequest<?> request) {
    return request.getAttribute(ATTRIBUTE, Trail.class).map(Trail::calls);
  }

  private static String describe(CallReport call) {
    return String.format(
        Locale.ROOT,
        "%s;desc=\"%s %s\";dur=%.1f",
        call.route().name().toLowerCase(Locale.ROOT),
        call.method(),
        String.join(" ", call.nodes()),
        call.elapsed().toNanos() / 1e6);
  }
}
