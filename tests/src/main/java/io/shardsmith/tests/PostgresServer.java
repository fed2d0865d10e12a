package io.shardsmith.tests;

import io.shardsmith.testkit.internal.EmbeddedServer;
import java.net.InetSocketAddress;

/**
 * The server that {@code -Dpostgresql.url} names, or else an embedded one that ends with the JVM.
 */
final class PostgresServer implements Server {
  static final PostgresServer INSTANCE = new PostgresServer();

  private final ServerUrl admin;

  private PostgresServer() {
    String given = System.getProperty("postgresql.url");
    admin = ServerUrl.parse(given != null ? given : EmbeddedServer.url("postgres"), 5432);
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
