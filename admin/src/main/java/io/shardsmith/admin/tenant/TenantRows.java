package io.shardsmith.admin.tenant;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.Reference;
import io.shardsmith.admin.shape.TableShape;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.KeptIndexes;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One key's rows in the tables of its group. */
final class TenantRows {
  private final AdminCluster cluster;
  private final Tenant tenant;

  TenantRows(AdminCluster cluster, Tenant tenant) {
    this.cluster = cluster;
    this.tenant = tenant;
  }

  Map<String, Long> count() {
    List<Node> nodes = tenant.owners(cluster.map()).stream().map(Owner::node).toList();
    var counts = new LinkedHashMap<String, Long>();
    for (Table table : tenant.tables()) {
      String count = "select count(*) from " + tenant.vendor().quote(table.name());
      counts.put(table.name(), Counts.onAll(nodes, tenant.limit(count, table)));
    }
    return counts;
  }

  /** Deletes them in one transaction for each node, and returns how many each table had. */
  Map<String, Long> delete() {
    cluster.progress().update("erasing rows", 0, 0);
    List<Map<String, Long>> byNode =
        cluster.attempt(call ->
            call.atomically(transaction ->
                tenant.owners(call.map()).stream()
                    .map(owner -> delete(transaction.on(call, owner).session()))
                    .toList()));
    var counts = new LinkedHashMap<String, Long>();
    byNode.forEach(own -> own.forEach((table, rows) -> counts.merge(table, rows, Long::sum)));
    return counts;
  }

  private Map<String, Long> delete(Session session) {
    session.boundLockWaits(AdminCluster.LOCK_WAIT);
    List<TableShape> shapes = tenant.shapes(session);
    var counts = new LinkedHashMap<String, Long>();
    shapes.forEach(shape -> counts.put(shape.name(), 0L));
    var left = new ArrayList<>(shapes);
    while (!left.isEmpty()) {
      TableShape next = Collections.min(left, Comparator.comparingInt(it -> hindrance(it, left)));
      left.forEach(shape -> clearReferences(session, shape, next));
      counts.put(next.name(), run(session, "delete from " + next.quoted(), next));
      left.remove(next);
    }
    return counts;
  }

  /** 0 if no other table refers to it, 1 if those references can be cleared, and else 2. */
  private static int hindrance(TableShape table, List<TableShape> tables) {
    return tables.stream()
        .filter(other -> !other.equals(table))
        .flatMap(other -> referencesTo(table, other))
        .mapToInt(it -> it.columns().stream().anyMatch(ColumnShape::nullable) ? 1 : 2)
        .max()
        .orElse(0);
  }

  /** Only a circle of foreign keys needs this. MariaDB and H2 check a table's own row by row. */
  private void clearReferences(Session session, TableShape from, TableShape target) {
    if (from.equals(target) && tenant.vendor().dialect() == Dialect.POSTGRESQL) {
      return;
    }
    String assignments =
        referencesTo(target, from)
            .flatMap(reference -> reference.columns().stream())
            .filter(ColumnShape::nullable)
            .distinct()
            .map(column -> column.quoted() + " = null")
            .collect(joining(", "));
    if (!assignments.isEmpty()) {
      // H2's guards would refuse the update, though it gives no row a new term.
      List<String> signatures = tenant.indexes().stream().map(IndexState::signatureOf).toList();
      session.declare(KeptIndexes.of(signatures, List.of(from.name())));
      run(session, "update " + from.quoted() + " set " + assignments, from);
    }
  }

  private static Stream<Reference> referencesTo(TableShape target, TableShape from) {
    return from.references().stream().filter(it -> it.target().equals(target.name()));
  }

  private long run(Session session, String statement, TableShape shape) {
    Table table =
        tenant.tables().stream()
            .filter(it -> it.name().equals(shape.name()))
            .findFirst()
            .orElseThrow();
    return session.update(tenant.limit(statement, table));
  }
}
