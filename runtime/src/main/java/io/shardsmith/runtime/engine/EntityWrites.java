package io.shardsmith.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.index.GlobalIndexes;
import io.shardsmith.runtime.index.IndexUpdate;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.load.LoadTracker;
import io.shardsmith.runtime.replication.ReplicatedTables;
import io.shardsmith.runtime.replication.WrittenRows;
import io.shardsmith.runtime.route.Router;
import io.shardsmith.runtime.spi.query.Entity;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.query.Write;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.vendor.Vendor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes entities to their nodes, all or none, and keeps their global indexes. */
final class EntityWrites {
  private final Vendor vendor;
  private final LoadTracker load;
  private final GlobalIndexes indexes;
  private final EventualIndexes eventual;
  private final ReplicatedTables replicated;
  private final Duration lockTimeout;

  EntityWrites(
      Vendor vendor,
      LoadTracker load,
      GlobalIndexes indexes,
      EventualIndexes eventual,
      ReplicatedTables replicated,
      Duration lockTimeout) {
    this.vendor = vendor;
    this.load = load;
    this.indexes = indexes;
    this.eventual = eventual;
    this.replicated = replicated;
    this.lockTimeout = lockTimeout;
  }

  /** Wherever it can, this is one statement that commits by itself. */
  <E> int one(Call call, Write write, Entity<E> entity, E value) {
    EntityRow row = EntityRow.of(vendor, write, entity, value, 0);
    Group group = entity.table().group();
    if (group == null) {
      int affected =
          replicated.write(
              call,
              session -> {
                int sent = EntityStatements.send(session, write, entity, List.of(row));
                logDefaults(session, write, entity.table(), List.of(row));
                return sent;
              });
      return EntityStatements.requireAll(write, entity, 1, affected);
    }
    Owner owner = ownerOf(call, entity.table(), group, row);
    if (eventual.follow(entity.table())) {
      int affected = inTransaction(call, write, entity, Map.of(owner, List.of(row)), false);
      suspectTermsOfDeleted(call, write, entity, List.of(row));
      return affected;
    }
    if (needsUpkeep(write, entity)) {
      boolean overwrites = write == Write.UPDATE || write == Write.UPSERT;
      return overwrites && updateIfTermsAreSame(call, owner, entity, value, row)
          ? 1
          : inTransaction(call, write, entity, Map.of(owner, List.of(row)), false);
    }
    int affected =
        call.write(
            owner,
            session -> EntityStatements.send(session, write, entity, List.of(row)),
            count -> count > 0);
    suspectTermsOfDeleted(call, write, entity, List.of(row));
    return EntityStatements.requireAll(write, entity, 1, affected);
  }

  <E> int all(Call call, Write write, Entity<E> entity, List<E> values) {
    var rows = new ArrayList<EntityRow>(values.size());
    values.forEach(value -> rows.add(EntityRow.of(vendor, write, entity, value, rows.size())));
    Group group = entity.table().group();
    if (rows.isEmpty()) {
      return 0;
    }
    if (group == null) {
      return replicated.write(
          call,
          session -> {
            int sent = sendAll(session, write, entity, rows);
            logDefaults(session, write, entity.table(), rows);
            return sent;
          });
    }
    var byOwner = new HashMap<Owner, List<EntityRow>>();
    for (EntityRow row : rows) {
      byOwner
          .computeIfAbsent(ownerOf(call, entity.table(), group, row), _ -> new ArrayList<>())
          .add(row);
    }
    int affected = inTransaction(call, write, entity, byOwner, call.transaction() == null);
    suspectTermsOfDeleted(call, write, entity, rows);
    return affected;
  }

  /**
   * @param reportRows whether a failed commit is to say which of these rows it stored
   */
  private <E> int inTransaction(
      Call call,
      Write write,
      Entity<E> entity,
      Map<Owner, List<EntityRow>> byOwner,
      boolean reportRows) {

    return call.atomically(transaction -> {
      IndexUpdate update = indexes.update(entity.table(), call, transaction);
      List<Integer> affected =
          transaction.onEach(
              call,
              List.copyOf(byOwner.keySet()),
              lockTimeout,
              branch -> {
                List<EntityRow> rows = requireNonNull(byOwner.get(branch.owner()));
                if (reportRows) {
                  branch.holdsRows(rows.stream().map(EntityRow::position).toList());
                }
                if (eventual.follow(entity.table())) {
                  eventual.changed(
                      call, transaction, branch, entity.table(), primaryKeys(entity.table(), rows));
                }
                if (!needsUpkeep(write, entity)) {
                  return sendAll(branch.session(), write, entity, rows);
                }
                if (write == Write.INSERT && rows.size() == 1) {
                  update.insert(branch, rows.getFirst().statement(), rows.getFirst().image());
                  return 1;
                }
                List<RowImage> before =
                    write == Write.INSERT
                        ? List.of()
                        : update.lockRows(branch.session(), primaryKeys(entity.table(), rows));
                int count = sendAll(branch.session(), write, entity, rows);
                if (write == Write.DELETE && count > before.size()) {
                  throw new RetryableException(
                      "a row was inserted while it was being deleted",
                      branch.session().node(),
                      null);
                }
                update.record(
                    branch, before, write == Write.DELETE ? List.of() : EntityRow.images(rows));
                return count;
              });
      update.claim();
      return affected.stream().mapToInt(Integer::intValue).sum();
    });
  }

  private boolean needsUpkeep(Write write, Entity<?> entity) {
    return !entity.indexes().isEmpty() && (write != Write.DELETE || indexes.areExact());
  }

  /** Most updates leave the terms alone, and then need no index work. Says whether this one did. */
  private <E> boolean updateIfTermsAreSame(
      Call call, Owner owner, Entity<E> entity, E value, EntityRow row) {
    BoundSql update =
        BoundSql.of(
            vendor,
            out -> {
              out.sql(entity.update(), row.image().values().toArray());
              entity
                  .indexes()
                  .forEach(
                      index -> writeSameTerm(out, index.index().columns(), index.termOf(value)));
            });
    return call.write(owner, session -> session.update(update), count -> count > 0) > 0;
  }

  private void writeSameTerm(SqlWriter out, List<Column> columns, @Nullable Object term) {
    for (int i = 0; i < columns.size(); i++) {
      Object part = term instanceof Object[] parts ? parts[i] : term;
      out.text(" and " + vendor.quote(columns.get(i).name()));
      if (part == null) {
        out.text(" is null");
      } else {
        out.text(" = ").bind(columns.get(i).type(), part);
      }
    }
  }

  private Owner ownerOf(Call call, Table table, Group group, EntityRow row) {
    Owner owner = Router.stop(call, group.name(), row.image().token()).owner();
    load.write(owner, table, row.image());
    if (table.referencesReplicated()) {
      replicated.bringUpToDate(call, owner.node());
    }
    return owner;
  }

  private static <E> int sendAll(
      Session session, Write write, Entity<E> entity, List<EntityRow> rows) {
    return EntityStatements.requireAll(
        write, entity, rows.size(), EntityStatements.send(session, write, entity, rows));
  }

  private static List<@Nullable Object[]> primaryKeys(Table table, List<EntityRow> rows) {
    return RowImage.primaryKeys(table, EntityRow.images(rows));
  }

  private <E> void suspectTermsOfDeleted(
      Call call, Write write, Entity<E> entity, List<EntityRow> rows) {
    if (write != Write.DELETE || entity.indexes().isEmpty()) {
      return;
    }
    List<RowImage> gone = EntityRow.images(rows);
    ApplicationTransaction transaction = call.transaction();
    if (transaction == null) {
      indexes.suspect(entity.table(), gone);
    } else {
      transaction.afterEnd(_ -> indexes.suspect(entity.table(), gone));
    }
  }

  /** Each copy of a replicated table computes its own defaults, and then takes the catalog's. */
  private static void logDefaults(Session catalog, Write write, Table table, List<EntityRow> rows) {
    if (write == Write.INSERT || write == Write.UPSERT) {
      List<@Nullable Object[]> keys =
          rows.stream().map(row -> row.image().valuesOf(table.primaryKey())).toList();
      new WrittenRows(catalog, table, keys).logUpdates(table.varyingDefaults());
    }
  }
}
