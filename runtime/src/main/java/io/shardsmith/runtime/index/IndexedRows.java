package io.shardsmith.runtime.index;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what upkeep needs of a table's rows. */
final class IndexedRows {
  private IndexedRows() {}

  /** Locks the rows with these primary keys, and returns those that exist. */
  static List<RowImage> lock(
      Session session, Table table, List<Index> indexes, List<@Nullable Object[]> primaryKeys) {
    if (primaryKeys.isEmpty()) {
      return List.of();
    }
    Vendor vendor = session.vendor();
    List<Column> columns =
        Stream.concat(
                table.primaryKey().stream(),
                indexes.stream().flatMap(index -> index.definition().columns().stream()))
            .distinct()
            .toList();
    String select =
        "select %s, %s from %s where (%s) "
            .formatted(
                vendor.quoteAll(columns),
                Table.TOKEN_COLUMN,
                vendor.quote(table.name()),
                vendor.quoteAll(table.primaryKey()));
    InList keys = RowImage.keyList(table, primaryKeys);
    return session.list(
        BoundSql.of(vendor, out -> out.text(select).inList(keys).text(" for update")),
        row -> RowImage.withToken(row, columns));
  }
}
