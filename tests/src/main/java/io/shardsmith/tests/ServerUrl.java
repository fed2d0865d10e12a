package io.shardsmith.tests;

import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Objects;

/** A URL of the form {@code jdbc:scheme://host:port/database?options}. */
record ServerUrl(String scheme, String host, int port, String database, String options) {

  static ServerUrl parse(String url, int defaultPort) {
    URI uri = URI.create(url.replaceFirst("^jdbc:", ""));
    if (uri.getHost() == null) {
      throw new IllegalArgumentException("Expected a URL like jdbc:scheme://host:port/?options");
    }
    return new ServerUrl(
        uri.getScheme(),
        uri.getHost(),
        uri.getPort() < 0 ? defaultPort : uri.getPort(),
        uri.getRawPath().replaceFirst("^/", ""),
        Objects.requireNonNullElse(uri.getRawQuery(), ""));
  }

  ServerUrl withDatabase(String name) {
    return new ServerUrl(scheme, host, port, name, options);
  }

  ServerUrl throughLoopback(int proxyPort, String option) {
    String all = options.isEmpty() ? option : options + "&" + option;
    return new ServerUrl(scheme, "127.0.0.1", proxyPort, database, all);
  }

  InetSocketAddress address() {
    return new InetSocketAddress(host, port);
  }

  String text() {
    String query = options.isEmpty() ? "" : "?" + options;
    return "jdbc:" + scheme + "://" + host + ":" + port + "/" + database + query;
  }
}
