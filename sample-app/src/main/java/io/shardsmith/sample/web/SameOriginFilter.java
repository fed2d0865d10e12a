package io.shardsmith.sample.web;

import io.micronaut.context.annotation.Property;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.MutableHttpResponse;
import io.micronaut.http.annotation.RequestFilter;
import io.micronaut.http.annotation.ResponseFilter;
import io.micronaut.http.annotation.ServerFilter;
import io.micronaut.http.exceptions.HttpStatusException;
import java.util.List;
import java.util.Locale;

/** Keeps the other sites that a browser has open from using the shop. */
@ServerFilter(ServerFilter.MATCH_ALL_PATTERN)
final class SameOriginFilter {
  private final List<String> hosts;

  SameOriginFilter(@Property(name = "shop.hosts") List<String> hosts) {
    this.hosts = hosts;
  }

  @RequestFilter
  void check(HttpRequest<?> request) {
    // A site can point its own name at 127.0.0.1, and would then be of the same origin.
    String host = request.getHeaders().findFirst(HttpHeaders.HOST).orElse("");
    if (!hosts.contains(host.replaceFirst(":\\d+$", "").toLowerCase(Locale.ROOT))) {
      throw new HttpStatusException(HttpStatus.FORBIDDEN, "This host name is not in shop.hosts.");
    }
    // Browsers name the origin of every request that changes something. Other clients name none.
    String origin = request.getOrigin().orElse("http://" + host);
    if (!origin.equals("http://" + host) && !origin.equals("https://" + host)) {
      throw new HttpStatusException(HttpStatus.FORBIDDEN, "Other sites may not use the shop.");
    }
  }

  @ResponseFilter
  void confine(MutableHttpResponse<?> response) {
    response
        .header("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
        .header("X-Content-Type-Options", "nosniff");
  }
}
