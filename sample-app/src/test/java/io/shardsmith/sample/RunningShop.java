package io.shardsmith.sample;

import io.micronaut.context.ApplicationContext;
import io.micronaut.runtime.server.EmbeddedServer;
import io.shardsmith.tests.Databases;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The sample on a free port, with a client of its API. */
final class RunningShop implements AutoCloseable {
  record Answer(HttpResponse<String> response) {
    int status() {
      return response.statusCode();
    }

    JsonNode json() {
      return JsonMapper.shared().readTree(response.body());
    }

    String at(String pointer) {
      return json().requiredAt(pointer).asString();
    }

    /** Each database call's route and method, such as {@code key Orders.add}. */
    List<String> calls() {
      return response.headers().allValues("Server-Timing").stream()
          .map(timing -> timing.replaceFirst(";desc=\"(\\S+) node-\\d.*", " $1"))
          .toList();
    }
  }

  private final EmbeddedServer server;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** With the sample's own properties, but for those given. */
  RunningShop(Map<String, Object> properties) {
    var all = new HashMap<>(properties);
    all.put("micronaut.server.port", -1);
    server = ApplicationContext.run(EmbeddedServer.class, all);
  }

  /** Properties for two new nodes and one spare. */
  static Map<String, Object> on(Databases databases) {
    return Map.of(
        "shardsmith.urls", List.of(databases.createUrls(2)),
        "shop.spare-urls", List.of(databases.createUrls(1)));
  }

  URI uri() {
    return server.getURI();
  }

  <T> T bean(Class<T> type) {
    return server.getApplicationContext().getBean(type);
  }

  Answer get(String path) {
    return send("GET", path, null);
  }

  Answer send(String method, String path, @Nullable String json, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri().resolve(path))
            .method(method, json == null ? BodyPublishers.noBody() : BodyPublishers.ofString(json))
            .header("Content-Type", "application/json");
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    return new Answer(client.sendAsync(request.build(), BodyHandlers.ofString()).join());
  }

  @Override
  public void close() {
    client.close();
    server.getApplicationContext().close();
  }
}
