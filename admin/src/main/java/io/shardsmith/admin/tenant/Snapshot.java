package io.shardsmith.admin.tenant;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Each node of a key, as it was at a moment when it owned the key. A move that comes later changes
 * nothing in it, so a long read needs no second check.
 */
record Snapshot(Map<Owner, Session> sessions) implements AutoCloseable {
  static Snapshot of(AdminCluster cluster, Tenant tenant) {
    return cluster.attempt(call -> {
      var snapshot = new Snapshot(new LinkedHashMap<>());
      try {
        tenant.owners(call.map()).forEach(snapshot::add);
        return snapshot;
      } catch (RuntimeException e) {
        snapshot.close();
        throw e;
      }
    });
  }

  @Override
  public void close() {
    sessions.values().forEach(Session::close);
  }

  private void add(Owner owner) {
    Session session = owner.node().endpoint().borrow(Watch.NONE);
    sessions.put(owner, session);
    // H2's repeatable read takes each table as it is when that is first read.
    boolean h2 = session.vendor().dialect() == Dialect.H2;
    session.begin(h2 ? Isolation.SERIALIZABLE : Isolation.REPEATABLE_READ);
    if (MapStore.state(session).epoch() != owner.epoch()) {
      throw new StaleMapException(session.node());
    }
  }
}
