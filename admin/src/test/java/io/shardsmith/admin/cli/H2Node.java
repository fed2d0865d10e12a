package io.shardsmith.admin.cli;

import io.shardsmith.admin.model.ModelFile;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.engine.Engine;
import java.nio.file.Path;
import java.sql.Statement;
import java.util.UUID;

/** A cluster of one node in memory, with a password and the tables that examples name. */
final class H2Node implements AutoCloseable {
  static final String USER = "shop";

  static {
    System.setProperty("h2.delayWrongPasswordMin", "0");
  }

  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private final Engine client;

  H2Node(String password) {
    ClusterConfig config = ClusterConfig.ofUrls(url).withCredentials(USER, password);
    client = new Engine(config, ModelFile.read(Path.of("src/test/resources/model.json")));
    client.createSchema();
  }

  void execute(String sql) {
    client.onEachNode((_, connection) -> {
      try (Statement statement = connection.createStatement()) {
        return statement.execute(sql);
      }
    });
  }

  String url() {
    return url;
  }

  @Override
  public void close() {
    client.close();
  }
}
