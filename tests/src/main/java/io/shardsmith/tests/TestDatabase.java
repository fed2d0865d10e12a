package io.shardsmith.tests;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** One throwaway database, made by {@link Databases}. */
public record TestDatabase(Engine engine, String name) {

  /** A JDBC URL that holds the credentials too. */
  public String url() {
    return engine.server().url(name);
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  public void execute(String... statements) {
    Jdbc.execute(url(), statements);
  }
}
