package io.shardsmith.tests;

import java.net.InetSocketAddress;

/** The server that {@code -Dmariadb.url} names. */
record MariaDbServer(ServerUrl admin) implements Server {
  private static final String PROPERTY = "mariadb.url";

  static boolean isGiven() {
    return System.getProperty(PROPERTY) != null;
  }

  static MariaDbServer fromProperty() {
    String url = System.getProperty(PROPERTY);
    if (url == null) {
      throw new IllegalStateException("Tests on MariaDB need a server: give -D" + PROPERTY);
    }
    return new MariaDbServer(ServerUrl.parse(url, 3306));
  }

  @Override
  public void create(String database, Collation collation) {
    String order =
        switch (collation) {
          case DEFAULT -> "";
          case BINARY -> " collate utf8mb4_nopad_bin";
          case LINGUISTIC -> " collate utf8mb4_unicode_ci";
        };
    Jdbc.execute(admin.text(), "create database " + database + " character set utf8mb4" + order);
  }

  @Override
  public void drop(String database) {
    // A transaction that a test left open would otherwise hold the drop up for a day.
    Jdbc.execute(admin.text(), "set lock_wait_timeout = 20", "drop database if exists " + database);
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
    return admin.withDatabase(database).throughLoopback(port, "sslMode=disable").text();
  }

  @Override
  public WireReader newWireReader() {
    return new MariaDbWireReader();
  }
}
