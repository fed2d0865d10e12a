package io.shardsmith.runtime.eventual;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.value.Fit;
import io.shardsmith.runtime.value.KeyCodec;
import io.shardsmith.runtime.value.ValueCodec;
import io.shardsmith.runtime.vendor.Vendor;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of stored values, in the order of some columns. Their bytes are a stored format. */
final class Tuples {
  private Tuples() {}

  static byte[] encode(List<Column> columns, List<@Nullable Object[]> rows, int from, int to) {
    return ValueCodec.toBytes(out -> {
      for (int next = from; next < to; next++) {
        @Nullable Object[] row = rows.get(next);
        for (int i = 0; i < row.length; i++) {
          SqlType type = columns.get(i).type();
          ValueCodec.writeNullable(out, type, Fit.widen(type, row[i]));
        }
      }
    });
  }

  static byte[] encode(List<Column> columns, @Nullable Object[] row) {
    return encode(columns, Collections.singletonList(row), 0, 1);
  }

  static @Nullable Object[] decodeNext(List<Column> columns, ByteBuffer in) {
    return columns.stream().map(column -> ValueCodec.readNullable(in, column.type())).toArray();
  }

  /** The values of some of a row's columns, which are found by name. */
  static @Nullable Object[] pick(
      List<Column> wanted, List<Column> columns, @Nullable Object[] row) {
    List<String> names = columns.stream().map(Column::name).toList();
    return wanted.stream().map(column -> row[names.indexOf(column.name())]).toArray();
  }

  /** Bytes that are equal for keys that the database holds equal. */
  static byte[] canonical(List<Column> columns, @Nullable Object[] key) {
    return requireNonNull(KeyCodec.encode(columns.stream().map(Column::type).toList(), key));
  }

  /** A select of some columns from the rows that have one of these keys. */
  static BoundSql select(
      Vendor vendor,
      String what,
      Table table,
      List<Column> key,
      Collection<? extends @Nullable Object> keys) {
    String select =
        "select %s from %s where (%s) "
            .formatted(what, vendor.quote(table.name()), vendor.quoteAll(key));
    InList list = InList.in(keys, key.stream().map(Column::type).toArray(SqlType[]::new));
    return BoundSql.of(vendor, out -> out.text(select).inList(list));
  }
}
