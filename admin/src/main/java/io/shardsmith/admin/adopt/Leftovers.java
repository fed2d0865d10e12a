package io.shardsmith.admin.adopt;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import java.util.List;
import java.util.Locale;

/** Removes the catalog's objects whose names start alike. */
final class Leftovers {
  private final Node node;
  private final PlainSql sql;
  private final OnlineDdl ddl;

  Leftovers(AdminCluster cluster) {
    this.node = cluster.catalog();
    this.sql = PlainSql.of(cluster.vendor());
    this.ddl = new OnlineDdl(cluster, node);
  }

  /** With the routines that they call. */
  void dropTriggers(String prefix) {
    Triggers triggers = Triggers.of(sql);
    node.run(PlainSchema::read).triggers().stream()
        .filter(trigger -> trigger.exactName().toLowerCase(Locale.ROOT).startsWith(prefix))
        .map(triggers::drop)
        .forEach(ddl::runInstant);
    BoundSql routines = BoundSql.system(triggers.routineDropsQuery(), prefix);
    node.run(session -> session.list(routines, row -> row.getString(1))).forEach(ddl::run);
  }

  /** In one statement, which on PostgreSQL drops all of them or none. */
  void dropTables(String prefix) {
    List<String> tables =
        node.run(NodeSchema::read).tables().keySet().stream()
            .filter(name -> name.startsWith(prefix))
            .toList();
    if (!tables.isEmpty()) {
      ddl.run("drop table " + sql.names(tables));
    }
  }
}
