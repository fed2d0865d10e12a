package io.shardsmith.tests;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A kind of database that tests run on. */
public enum Engine {
  H2,
  POSTGRESQL,
  MARIADB;

  /**
   * The engines that {@code -Dengines=h2,postgresql,mariadb} names. The default is H2 and
   * PostgreSQL, and MariaDB too when {@code -Dmariadb.url} is given.
   */
  public static List<Engine> selected() {
    String names = System.getProperty("engines");
    if (names == null) {
      return MariaDbServer.isGiven() ? List.of(values()) : List.of(H2, POSTGRESQL);
    }
    return Arrays.stream(names.split(","))
        .map(name -> valueOf(name.strip().toUpperCase(Locale.ROOT)))
        .toList();
  }

  /** This JVM's server, started on first use. */
  Server server() {
    return switch (this) {
      case H2 -> H2Server.INSTANCE;
      case POSTGRESQL -> PostgresServer.INSTANCE;
      case MARIADB -> MariaDbServer.fromProperty();
    };
  }
}
