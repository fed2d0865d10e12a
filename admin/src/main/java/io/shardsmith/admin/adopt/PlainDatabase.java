package io.shardsmith.admin.adopt;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.Survey;
import io.shardsmith.admin.access.OtherWriters;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Connector;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Model;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A database that need not be a node yet. */
final class PlainDatabase {
  private static final int MOST_LISTED = 5;

  private PlainDatabase() {}

  static <R> R use(ClusterConfig config, Function<Session, R> work) {
    if (config.urls().size() + config.dataSources().size() != 1) {
      throw new IllegalArgumentException("name one database to adopt");
    }
    var connector = new Connector(config, withoutTables(() -> ""));
    try (Endpoint endpoint =
            config.urls().isEmpty()
                ? connector.connect("the database", config.dataSources().getFirst())
                : connector.connect("the database", config.urls().getFirst());
        Session session = endpoint.borrow(Watch.NONE)) {
      return work.apply(session);
    }
  }

  /**
   * Makes it a cluster of one node that has no tables yet, unless it is further on. Writes nothing
   * to a database that does not fit the model.
   *
   * @return false if its adoption is complete
   */
  static boolean enrol(ClusterConfig config, Model model) {
    boolean underWay = use(config, session -> begin(session, model));
    if (underWay) {
      try (var cluster = new Cluster(config, withoutTables(model.file()))) {
        cluster.createSchema();
      }
    }
    return underWay;
  }

  static void requireNone(List<Survey.Difference> differences) {
    if (!differences.isEmpty()) {
      throw new ClusterException(
          "the database does not fit the model:\n  "
              + differences.stream()
                  .limit(MOST_LISTED)
                  .map(Object::toString)
                  .collect(joining("\n  "))
              + (differences.size() > MOST_LISTED
                  ? "\n  and " + (differences.size() - MOST_LISTED) + " more"
                  : ""));
    }
  }

  /** The ledger comes first, so that a node which has none was never left halfway. */
  private static boolean begin(Session session, Model model) {
    if (SystemTables.existIn(session) && !OtherWriters.remainOn(session)) {
      if (MapStore.state(session).adopted()) {
        return false;
      }
      throw new ClusterException("that database is a node of a cluster already");
    }
    requireNone(new Surveyor(session, model).run().differences());
    Ledger.create(session);
    SystemTables.create(session);
    session.update(BoundSql.system("update shardsmith_node set adopted = true"));
    return true;
  }

  private static Model withoutTables(Supplier<String> file) {
    return new Model(List.of(), List.of(), List.of(), List.of(), file);
  }
}
