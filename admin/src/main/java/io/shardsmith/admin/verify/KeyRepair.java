package io.shardsmith.admin.verify;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.IndexedRows;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.RowCopies;
import io.shardsmith.admin.access.Scan;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.KeptIndexes;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Puts the rows of one shard key in their place. It never overwrites or discards a row. */
final class KeyRepair {
  private final AdminCluster cluster;
  private final StoredModel model;
  private final KeptIndexes kept;
  private final Map<String, RowCopies> copiesByTable = new HashMap<>();

  KeyRepair(AdminCluster cluster, StoredModel model) {
    this.cluster = cluster;
    this.model = model;
    this.kept =
        KeptIndexes.of(
            model.indexes().stream().map(IndexState::signatureOf).toList(),
            model.tables().stream().map(Table::name).toList());
  }

  void setToken(Table table, Key key, Node node) {
    Vendor vendor = cluster.vendor();
    long token = key.tokenIn(table);
    BoundSql update =
        BoundSql.of(
            vendor,
            out -> {
              out.text(
                  "update %s set %s = ".formatted(vendor.quote(table.name()), Table.TOKEN_COLUMN));
              out.bind(SqlType.BIGINT, token).text(" where ");
              key.writeEquals(out, vendor, table.shardKey());
            });
    cluster.attempt(_ ->
        node.run(session -> {
          begin(session);
          long rows = session.update(update);
          session.commit();
          return rows;
        }));
    claimTerms(table, key, node);
  }

  /**
   * Moves the key's rows in every table of its group, all or none, since foreign keys tie them
   * together. A crash between the two commits leaves equal copies, and the next repair removes one.
   */
  synchronized void move(Table table, Key key, Node source, Node owner) {
    String group = requireNonNull(table.group()).name();
    List<RowCopies> tables =
        model.sharded().stream()
            .filter(other -> requireNonNull(other.group()).name().equals(group))
            .map(other ->
                copiesByTable.computeIfAbsent(
                    other.name(), _ -> source.run(session -> new RowCopies(session, other))))
            .toList();
    cluster.attempt(
        _ -> source.run(from -> owner.run(to -> transfer(tables, key, source, from, to))));
    tables.forEach(copies -> claimTerms(copies.table(), key, owner));
  }

  /** Returns how many rows it moved from each table. */
  private List<Long> transfer(
      List<RowCopies> tables, Key key, Node source, Session from, Session to) {
    begin(from);
    begin(to);
    List<Long> copied =
        tables.stream().map(copies -> copyRows(copies, key, source, from, to)).toList();
    for (int i = tables.size() - 1; i >= 0; i--) {
      RowCopies copies = tables.get(i);
      if (copies.delete(from, copies.table().shardKey(), key) > copied.get(i)) {
        throw new ClusterException("something is still writing its rows to the wrong node");
      }
    }
    to.commit();
    from.commit();
    return copied;
  }

  private long copyRows(RowCopies copies, Key key, Node source, Session from, Session to) {
    Table table = copies.table();
    var copied = new AtomicLong();
    Scan.ofRows(cluster.vendor(), table, List.of())
        .forKey(
            source,
            key,
            rows -> {
              List<Key> keys = rows.stream().map(row -> Key.of(row, table.primaryKey())).toList();
              Map<Key, RowCopies.Digest> strays = copies.digests(from, keys, true);
              Set<Key> present = copies.digests(to, keys, true).keySet();
              keys.stream()
                  .filter(row -> strays.containsKey(row) && !present.contains(row))
                  .forEach(
                      row -> copies.insert(from, to, row, OptionalLong.of(key.tokenIn(table))));
              if (!copies.digests(to, keys, false).entrySet().containsAll(strays.entrySet())) {
                throw new ClusterException(
                    "%s has a different row of %s with the same primary key; delete one of the two"
                        .formatted(to.node(), table.name()));
              }
              copied.addAndGet(strays.size());
            });
    return copied.get();
  }

  private void begin(Session session) {
    session.begin();
    session.boundLockWaits(AdminCluster.LOCK_WAIT);
    session.declare(kept);
  }

  /** The rows have only now reached the place that their entries name. */
  private void claimTerms(Table table, Key key, Node node) {
    for (GlobalIndex index : model.indexes()) {
      if (index.table().name().equals(table.name())
          && !index.isEventual()
          && cluster.map().indexes().exists(IndexState.signatureOf(index))) {
        var rows = new IndexedRows(cluster, index);
        rows.scan().forKey(node, key, page -> rows.claim(node, page));
      }
    }
  }
}
