package io.shardsmith.admin.adopt;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Key;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.time.Duration;
import java.util.List;
import java.util.stream.Gatherers;

/**
 * Gives rows their tokens. It waits for a row's lock only while it holds no other, so it neither
 * keeps a writer waiting behind a third one nor makes it the victim of a deadlock.
 */
final class TokenWriter {
  /** The token of a row that an outsider inserted. */
  static final long UNSET = 0;

  private static final int ROWS_AT_ONCE = 300;
  private static final Duration NO_WAIT = Duration.ofMillis(1);

  private final AdminCluster cluster;
  private final Table table;
  private final String keepingTimestamps;

  TokenWriter(AdminCluster cluster, Table table, PlainTable plain) {
    this.cluster = cluster;
    this.table = table;
    this.keepingTimestamps = plain.keepingTimestamps(PlainSql.of(cluster.vendor()));
  }

  long tokenOf(RowImage row) {
    return Key.of(row, table.shardKey()).tokenIn(table);
  }

  /** Corrects those of the rows whose token is not their key's. */
  void correct(List<RowImage> rows) {
    rows.stream()
        .filter(row -> row.token() != tokenOf(row))
        .gather(Gatherers.windowFixed(ROWS_AT_ONCE))
        .forEach(this::send);
  }

  private BoundSql updateOf(List<RowImage> rows) {
    Vendor vendor = cluster.vendor();
    List<Column> key = table.primaryKey();
    return BoundSql.of(
        vendor,
        out -> {
          out.text(
              "update %s set %s = case".formatted(vendor.quote(table.name()), Table.TOKEN_COLUMN));
          for (RowImage row : rows) {
            Key.of(row, table.shardKey()).writeEquals(out.text(" when "), vendor, table.shardKey());
            out.text(" then ").bind(SqlType.BIGINT, tokenOf(row));
          }
          out.text(
                  " else %s end%s where (%s) "
                      .formatted(Table.TOKEN_COLUMN, keepingTimestamps, vendor.quoteAll(key)))
              .inList(RowImage.keyList(table, RowImage.primaryKeys(table, rows)));
        });
  }

  private void send(List<RowImage> rows) {
    while (!trySend(rows)) {
      if (rows.size() > 1) {
        send(rows.subList(0, rows.size() / 2));
        send(rows.subList(rows.size() / 2, rows.size()));
        return;
      }
      cluster.progress().update("waiting for a transaction on " + table.name() + " to end", 0, 0);
    }
  }

  private boolean trySend(List<RowImage> rows) {
    try (Session session = cluster.catalog().endpoint().borrow(Watch.NONE)) {
      session.begin();
      session.boundLockWaits(rows.size() == 1 ? AdminCluster.LOCK_WAIT : NO_WAIT);
      session.update(updateOf(rows));
      session.commit();
      return true;
    } catch (NodeUnavailableException e) {
      throw e;
    } catch (RetryableException _) {
      return false;
    }
  }
}
