package io.shardsmith.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.engine.Family.Generation;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.index.GlobalIndexes;
import io.shardsmith.runtime.index.IndexUpdate;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.replication.ReplicatedTables;
import io.shardsmith.runtime.route.Router;
import io.shardsmith.runtime.spi.Conversions;
import io.shardsmith.runtime.spi.query.Entity;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.KeyChange;
import io.shardsmith.runtime.spi.query.Write;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives rows another shard key: deletes and inserts them in one distributed transaction. */
final class KeyChanges {
  private final Vendor vendor;
  private final GlobalIndexes indexes;
  private final EventualIndexes eventual;
  private final ReplicatedTables replicated;
  private final ClusterConfig config;

  KeyChanges(
      Vendor vendor,
      GlobalIndexes indexes,
      EventualIndexes eventual,
      ReplicatedTables replicated,
      ClusterConfig config) {
    this.vendor = vendor;
    this.indexes = indexes;
    this.eventual = eventual;
    this.replicated = replicated;
    this.config = config;
  }

  <E> E run(Call call, KeyChange<E> change, E entity, @Nullable Object[] newKey) {
    if (call.transaction() != null) {
      throw new CrossShardException("it is a transaction of its own; call it outside any other");
    }
    EntityRow given = EntityRow.of(vendor, Write.DELETE, change.entity(), entity, 0);
    RowImage moved = withKey(change.entity(), given.image(), newKey).image();
    String group = requireNonNull(change.entity().table().group()).name();
    Owner from = Router.stop(call, group, given.image().token()).owner();
    Owner to = Router.stop(call, group, moved.token()).owner();
    if (change.members().stream().anyMatch(member -> member.table().referencesReplicated())) {
      replicated.bringUpToDate(call, to.node());
    }
    return call.inDistributedTransaction(
        config.lockTimeout(),
        transaction -> {
          transaction.onEach(
              call, Stream.of(from, to).distinct().toList(), config.lockTimeout(), it -> it);
          var move =
              new Move(call, transaction, transaction.on(call, from), transaction.on(call, to));
          move.run(change, given.image(), newKey);
          return read(move.target.session(), change, moved);
        });
  }

  private <E> E read(Session session, KeyChange<E> change, RowImage row) {
    Table table = change.entity().table();
    String select =
        "select %s from %s where (%s) "
            .formatted(
                vendor.quoteAll(table.columns()),
                vendor.quote(table.name()),
                vendor.quoteAll(table.primaryKey()));
    InList key = RowImage.keyList(table, RowImage.primaryKeys(table, List.of(row)));
    BoundSql sql = BoundSql.of(vendor, out -> out.text(select).inList(key));
    return session.list(sql, change.mapper()).getFirst();
  }

  /** The insert of a row under another key. */
  private EntityRow withKey(Entity<?> entity, RowImage row, @Nullable Object[] key) {
    @Nullable Object[] values = row.values().toArray();
    List<Column> shardKey = entity.table().shardKey();
    for (int part = 0; part < key.length; part++) {
      values[row.columns().indexOf(shardKey.get(part))] = key[part];
    }
    return EntityRow.ofValues(vendor, Write.INSERT, entity, values, 0);
  }

  /** One attempt, between two branches that may be the same. */
  private final class Move {
    private final Call call;
    private final Transaction transaction;
    private final Branch source;
    private final Branch target;
    private final Map<String, IndexUpdate> updates = new TreeMap<>();

    Move(Call call, Transaction transaction, Branch source, Branch target) {
      this.call = call;
      this.transaction = transaction;
      this.source = source;
      this.target = target;
    }

    void run(KeyChange<?> change, RowImage given, @Nullable Object[] newKey) {
      var rows = new Family(source.session(), change, config.gatherLimit());
      Optional<RowImage> head = rows.lockHead(given);
      requireCurrent(change, given, head);
      List<Generation> family = rows.lockRest(head.orElseThrow());
      for (Generation generation : family.reversed()) {
        Entity<?> entity = generation.member().entity();
        write(
            source,
            Write.DELETE,
            entity,
            Conversions.mapEach(
                generation.rows(),
                row ->
                    EntityRow.ofValues(vendor, Write.DELETE, entity, row.values().toArray(), 0)));
      }
      for (Generation generation : family) {
        Entity<?> entity = generation.member().entity();
        write(
            target,
            Write.INSERT,
            entity,
            Conversions.mapEach(generation.rows(), row -> withKey(entity, row, newKey)));
      }
      updates.values().forEach(IndexUpdate::claimOrHandOver);
    }

    /** The row must exist and, if it has a version, have the caller's. */
    private void requireCurrent(KeyChange<?> change, RowImage given, Optional<RowImage> stored) {
      List<Column> version = change.version().stream().toList();
      boolean current =
          stored
              .filter(row -> Arrays.equals(row.valuesOf(version), given.valuesOf(version)))
              .isPresent();
      EntityStatements.requireAll(Write.UPDATE, change.entity(), 1, current ? 1 : 0);
    }

    private void write(Branch branch, Write write, Entity<?> entity, List<EntityRow> rows) {
      Table table = entity.table();
      List<RowImage> images = EntityRow.images(rows);
      if (eventual.follow(table)) {
        eventual.changed(call, transaction, branch, table, RowImage.primaryKeys(table, images));
      }
      EntityStatements.send(branch.session(), write, entity, rows);
      IndexUpdate update =
          updates.computeIfAbsent(table.name(), _ -> indexes.update(table, call, transaction));
      if (write == Write.DELETE) {
        update.record(branch, images, List.of());
      } else {
        update.record(branch, List.of(), images);
      }
    }
  }
}
