package io.shardsmith.tests.release;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Three logins on some new databases, made by the very statements that the manual gives. */
final class Logins {
  static final String ADMIN = "shop_admin";
  static final String APPLICATION = "shop_app";
  static final String READER = "shop_reader";

  private static final Path MANUAL = Path.of("../docs/privileges.md");
  private static final String PASSWORD = "secret";

  /** Logins belong to the whole server, which other tests share. */
  private final String suffix = "_" + UUID.randomUUID().toString().substring(0, 8);

  private final List<TestDatabase> nodes;

  Logins(Databases databases, int count) throws IOException {
    TestDatabase server = databases.create();
    databases.closeLater(() -> drop(server));
    nodes = databases.create(count);
    String heading = "## " + databases.engine().name();
    Matcher blocks =
        Pattern.compile("(?is)" + heading + "\n.*?```sql\n(.*?)-- In each [^\n]*\n(.*?)```")
            .matcher(Files.readString(MANUAL).replace("\r\n", "\n"));
    if (!blocks.find()) {
      throw new IllegalStateException(MANUAL + " has no statements under " + heading);
    }
    run(server, blocks.group(1));
    nodes.forEach(node -> run(node, blocks.group(2)));
  }

  ClusterConfig config(String login, int count) {
    String[] urls = nodes.stream().limit(count).map(Logins::urlOf).toArray(String[]::new);
    return ClusterConfig.ofUrls(urls).withCredentials(login + suffix, PASSWORD);
  }

  String url(int position) {
    return urlOf(nodes.get(position));
  }

  void run(String statements) {
    run(nodes.getFirst(), statements);
  }

  private static String urlOf(TestDatabase node) {
    return node.url().replaceAll("(user|password)=[^&]*&?", "");
  }

  private void run(TestDatabase database, String statements) {
    database.execute(
        Stream.of(statements.replaceAll("--.*", "").split(";"))
            .filter(statement -> !statement.isBlank())
            .map(statement ->
                statement
                    .replaceAll("shop_(admin|app|reader)", "$0" + suffix)
                    .replace("'...'", "'" + PASSWORD + "'")
                    .replace(" shop.*", " " + database.name() + ".*")
                    // A server's anonymous accounts would take precedence for local connections.
                    .replace("@'%'", "@localhost"))
            .toArray(String[]::new));
  }

  private void drop(TestDatabase server) {
    run(
        server,
        switch (server.engine()) {
          case POSTGRESQL ->
              "drop owned by shop_admin; drop role shop_admin, shop_app, shop_reader";
          case MARIADB -> "drop user shop_admin@'%', shop_app@'%', shop_reader@'%'";
          case H2 -> "";
        });
  }
}
