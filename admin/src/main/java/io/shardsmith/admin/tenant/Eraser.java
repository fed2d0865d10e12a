package io.shardsmith.admin.tenant;

import io.shardsmith.admin.Erasure;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.jdbc.BoundSql;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Removes a key's rows, messages and index entries. After a failure it can be run again. */
public final class Eraser {
  private static final int MOST_ROUNDS = 10;

  private final AdminCluster cluster;
  private final TenantKey key;

  public Eraser(AdminCluster cluster, TenantKey key) {
    this.cluster = cluster;
    this.key = key;
  }

  public Erasure plan() {
    Tenant tenant = ready();
    return new Erasure(
        Collections.unmodifiableMap(new TenantRows(cluster, tenant).count()),
        byIndex(tenant, TenantEntries::count),
        new TenantMessages(cluster, tenant).count());
  }

  /**
   * Rows go first, so that nothing else is lost if the database refuses to delete them. A message
   * that was being delivered may then add some, so it goes round until it finds nothing.
   */
  public Erasure erase() {
    try (var _ = cluster.takeTurn()) {
      Tenant tenant = ready();
      var rows = new TenantRows(cluster, tenant);
      var messages = new TenantMessages(cluster, tenant);
      Map<String, Long> rowsDeleted = rows.delete();
      long messagesDeleted = 0;
      for (int round = 0; round < MOST_ROUNDS; round++) {
        long letters = messages.delete();
        Map<String, Long> late = rows.delete();
        messagesDeleted += letters;
        late.forEach((table, count) -> rowsDeleted.merge(table, count, Long::sum));
        if (letters == 0 && late.values().stream().allMatch(count -> count == 0)) {
          forgetLoad();
          return new Erasure(
              Collections.unmodifiableMap(rowsDeleted),
              byIndex(tenant, TenantEntries::delete),
              messagesDeleted);
        }
      }
      throw new ClusterException(
          "the key keeps getting new rows or messages; stop what writes them, and erase it again");
    }
  }

  /** Clients' reports name their busiest keys. Those that are running write new ones. */
  private void forgetLoad() {
    BoundSql delete = BoundSql.system("delete from shardsmith_load");
    cluster.nodes().forEach(node -> cluster.attempt(_ -> node.run(it -> it.update(delete))));
  }

  private Tenant ready() {
    Tenant tenant = Tenant.of(cluster, key);
    // An unfinished move may have left a copy of the rows on another node.
    new Mover(cluster).requireNonePending();
    new TenantMessages(cluster, tenant).requireNoSaga();
    return tenant;
  }

  private Map<String, Long> byIndex(Tenant tenant, ToLongFunction<TenantEntries> work) {
    var counts = new LinkedHashMap<String, Long>();
    for (var index : tenant.indexes()) {
      counts.put(index.name(), work.applyAsLong(new TenantEntries(cluster, tenant, index)));
    }
    return Collections.unmodifiableMap(counts);
  }
}
