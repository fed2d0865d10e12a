package io.shardsmith.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.Bind;
import io.shardsmith.runtime.spi.query.Entity;
import io.shardsmith.runtime.spi.query.Write;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.value.KeyCodec;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends entity rows to one node, in as few statements as its database allows. */
final class EntityStatements {
  /** Bounds what the driver and the server hold for one statement. */
  private static final int BATCH_ROWS = 5000;

  private EntityStatements() {}

  /** Returns how many rows were affected. */
  static <E> int send(Session session, Write write, Entity<E> entity, List<EntityRow> rows) {
    int affected = 0;
    for (int from = 0; from < rows.size(); from += BATCH_ROWS) {
      var batch = new ArrayList<BoundSql>(Math.min(rows.size(), BATCH_ROWS));
      for (int i = from; i < Math.min(rows.size(), from + BATCH_ROWS); i++) {
        batch.add(rows.get(i).statement());
      }
      affected +=
          switch (write) {
            case INSERT -> insert(session, entity, batch);
            case UPSERT -> upsert(session, entity.table(), rows.subList(from, from + batch.size()));
            case UPDATE, DELETE -> IntStream.of(session.batch(batch)).sum();
          };
    }
    return affected;
  }

  /** Throws if rows that had to exist did not. */
  static int requireAll(Write write, Entity<?> entity, int wanted, int affected) {
    boolean mustExist = write == Write.UPDATE || (write == Write.DELETE && entity.versioned());
    if (mustExist && affected != wanted) {
      throw new StaleRowException(
          "%s of %s %s"
              .formatted(
                  wanted == 1 ? "the row" : "at least one row",
                  entity.table().name(),
                  entity.versioned() ? "changed or went missing since it was read" : "is missing"));
    }
    return affected;
  }

  private static int insert(Session session, Entity<?> entity, List<BoundSql> batch) {
    String arrays = entity.insertArrays();
    if (arrays != null && batch.size() > 1 && session.vendor().insertsArrays()) {
      session.update(transposed(arrays, batch));
    } else {
      session.batch(batch);
    }
    return batch.size();
  }

  private static BoundSql transposed(String text, List<BoundSql> rows) {
    List<Bind> binds = rows.getFirst().binds();
    var arrays = new ArrayList<@Nullable Object>(binds.size());
    for (int i = 0; i < binds.size(); i++) {
      var column = new ArrayList<@Nullable Object>(rows.size());
      for (BoundSql row : rows) {
        column.add(row.values().get(i));
      }
      arrays.add(column);
    }
    return new BoundSql(text, binds, arrays);
  }

  /**
   * A driver may send a batch as one statement, which on PostgreSQL cannot change a row twice. So a
   * key that comes again starts a new batch.
   */
  private static int upsert(Session session, Table table, List<EntityRow> rows) {
    if (rows.size() == 1) {
      upsert(session, List.of(rows.getFirst().statement()));
      return 1;
    }
    List<SqlType> types = table.primaryKey().stream().map(Column::type).toList();
    var batch = new LinkedHashMap<ByteBuffer, BoundSql>();
    for (EntityRow row : rows) {
      @Nullable Object[] parts = row.image().valuesOf(table.primaryKey());
      var key = ByteBuffer.wrap(requireNonNull(KeyCodec.encode(types, parts)));
      if (batch.containsKey(key)) {
        upsert(session, List.copyOf(batch.values()));
        batch.clear();
      }
      batch.put(key, row.statement());
    }
    upsert(session, List.copyOf(batch.values()));
    return rows.size();
  }

  private static void upsert(Session session, List<BoundSql> batch) {
    try {
      session.batch(batch);
    } catch (DatabaseException e) {
      if (e.getCause() instanceof SQLException cause && session.vendor().isUpsertCollision(cause)) {
        throw new DuplicateKeyException(e.node(), null, cause);
      }
      throw e;
    }
  }
}
