package io.shardsmith.tests;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;

/**
 * The server that {@code -Dpostgresql.url} names, or else an embedded one that ends with the JVM.
 */
final class PostgresServer implements Server {
  static final PostgresServer INSTANCE = new PostgresServer();

  private final ServerUrl admin;

  private PostgresServer() {
    String given = System.getProperty("postgresql.url");
    admin = ServerUrl.parse(given != null ? given : startEmbedded(), 5432);
  }

  private static String startEmbedded() {
    try {
      EmbeddedPostgres postgres =
          EmbeddedPostgres.builder()
              .setLocaleConfig("locale", "C")
              .setServerConfig("fsync", "off")
              .setServerConfig("full_page_writes", "off")
              .setServerConfig("max_connections", "500")
              .setServerConfig("max_prepared_transactions", "100")
              .setPGStartupWait(Duration.ofMinutes(2))
              .start();
      return "jdbc:postgresql://127.0.0.1:" + postgres.getPort() + "/postgres?user=postgres";
    } catch (IOException e) {
      throw new UncheckedIOException("Could not start the embedded PostgreSQL", e);
    }
  }

  @Override
  public void create(String database, Collation collation) {
    String locale =
        switch (collation) {
          case DEFAULT -> "";
          case BINARY -> " locale_provider libc locale 'C'";
          case LINGUISTIC -> " locale_provider icu icu_locale 'en-US' locale 'C'";
        };
    Jdbc.execute(
        admin.text(),
        "create database " + database + " template template0 encoding 'UTF8'" + locale);
  }

  @Override
  public void drop(String database) {
    Jdbc.execute(admin.text(), "drop database if exists " + database + " with (force)");
  }

  @Override
  public String url(String database) {
    return admin.withDatabase(database).text();
  }

  @Override
  public InetSocketAddress address() {
    return admin.address();
  }

  @Override
  public String proxiedUrl(String database, int port) {
    return admin.withDatabase(database).throughLoopback(port, "sslmode=disable").text();
  }

  @Override
  public WireReader newWireReader() {
    return new PostgresWireReader();
  }
}
