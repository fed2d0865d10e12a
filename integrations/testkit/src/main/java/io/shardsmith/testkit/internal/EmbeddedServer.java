package io.shardsmith.testkit.internal;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** This JVM's embedded PostgreSQL. It listens on loopback, and ends with the JVM. */
public final class EmbeddedServer {
  private static @Nullable EmbeddedPostgres postgres;

  private EmbeddedServer() {}

  /** The superuser's URL for one of its databases. The first call starts the server. */
  public static synchronized String url(String database) {
    if (postgres == null) {
      postgres = start();
    }
    return "jdbc:postgresql://127.0.0.1:" + postgres.getPort() + "/" + database + "?user=postgres";
  }

  private static EmbeddedPostgres start() {
    try {
      return EmbeddedPostgres.builder()
          .setLocaleConfig("locale", "C")
          .setServerConfig("fsync", "off")
          .setServerConfig("full_page_writes", "off")
          .setServerConfig("max_connections", "500")
          .setServerConfig("max_prepared_transactions", "100")
          .setPGStartupWait(Duration.ofMinutes(2))
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException("could not start the embedded PostgreSQL", e);
    }
  }
}
