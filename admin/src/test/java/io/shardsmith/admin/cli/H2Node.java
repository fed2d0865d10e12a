package io.shardsmith.admin.cli;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.engine.Engine;
import io.shardsmith.runtime.spi.schema.Model;
import java.util.List;
import java.util.UUID;

/** A cluster of one node in memory, with a password and no tables. */
final class H2Node implements AutoCloseable {
  static final String USER = "shop";

  static {
    System.setProperty("h2.delayWrongPasswordMin", "0");
  }

  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private final Engine client;

  H2Node(String password) {
    var empty =
        new Model(
            List.of(), List.of(), List.of(), List.of(), () -> "{\"format\": 1, \"tables\": []}");
    client = new Engine(ClusterConfig.ofUrls(url).withCredentials(USER, password), empty);
    client.createSchema();
  }

  String url() {
    return url;
  }

  @Override
  public void close() {
    client.close();
  }
}
