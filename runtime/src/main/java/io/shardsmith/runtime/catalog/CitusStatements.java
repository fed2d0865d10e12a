package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.schema.Model;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Has Citus plan a model's statements, and refuses the methods that it could not run. */
public final class CitusStatements {
  /** Any other error may come from a sample value, or from SQL for another database. */
  private static final Set<String> REFUSALS = Set.of("0A000", "XX000");

  private CitusStatements() {}

  public static void requireSupported(Endpoint coordinator, Model model) {
    String[] fields = model.citusProbes().get().split("\0", -1);
    var reasons = new TreeMap<String, String>();
    for (int i = 0; i + 2 < fields.length; i += 3) {
      String method = fields[i];
      String fault = fields[i + 2];
      (fault.isEmpty()
              ? findRefusal(coordinator, fields[i + 1])
              : Optional.of("Citus can give a wrong answer for " + fault))
          .ifPresent(reason -> reasons.putIfAbsent(method, reason));
    }
    if (!reasons.isEmpty()) {
      var message = new StringBuilder("the Citus mode does not offer these methods:");
      reasons.forEach((method, reason) -> message.append("\n  " + method + ": " + reason));
      throw new ClusterException(message.toString());
    }
  }

  private static Optional<String> findRefusal(Endpoint coordinator, String sql) {
    try (Session session = coordinator.borrow(Watch.NONE)) {
      String explain =
          BoundSql.of(session.vendor(), out -> out.sql(Sql.of("explain " + sql))).text();
      session.begin();
      session.execute("set local citus.explain_distributed_queries = off");
      // On the bare connection, for Citus's own words. They can quote only sample values.
      return session.lend((_, connection) -> {
        try (PreparedStatement statement = connection.prepareStatement(explain)) {
          statement.execute();
          return Optional.empty();
        } catch (SQLException e) {
          return REFUSALS.contains(String.valueOf(e.getSQLState()))
              ? String.valueOf(e.getMessage()).replaceFirst("^ERROR: ", "").lines().findFirst()
              : Optional.empty();
        }
      });
    }
  }
}
