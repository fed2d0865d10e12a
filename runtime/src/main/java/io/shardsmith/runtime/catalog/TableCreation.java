package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Citus;

/** Runs a table's DDL, with the options that only the node's own settings can decide. */
public final class TableCreation {
  private TableCreation() {}

  public static void run(Session session, Table table) {
    String options =
        session
            .vendor()
            .tableOptionsQuery()
            .map(query -> session.list(BoundSql.system(query), row -> row.getString(1)).getFirst())
            .orElse("");
    for (String statement : table.ddl().statements(session.vendor().dialect())) {
      String whole = statement.startsWith("create table") ? statement + options : statement;
      session.execute(session.vendor() instanceof Citus ? Citus.keepingTablePlain(whole) : whole);
    }
  }
}
