package io.shardsmith.admin.access;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.value.KeyCodec;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored values of a key's columns. Keys that the database holds equal are equal. */
public final class Key {
  private final @Nullable Object[] parts;
  private final byte[] bytes;

  private Key(List<Column> columns, @Nullable Object[] parts) {
    this.parts = parts;
    this.bytes = requireNonNull(KeyCodec.encode(typesOf(columns), parts));
  }

  public static Key of(RowImage row, List<Column> columns) {
    return new Key(columns, row.valuesOf(columns));
  }

  /** Reads it from the first columns of a result. */
  public static Key read(Row row, List<Column> columns) throws SQLException {
    return new Key(columns, RowImage.read(row, 1, columns));
  }

  public static Key decode(byte[] bytes, List<Column> columns) {
    return new Key(columns, KeyCodec.decode(typesOf(columns), bytes).toArray());
  }

  public byte[] encode() {
    return bytes.clone();
  }

  /** The token that rows with this shard key must have. */
  public long tokenIn(Table table) {
    return Tokens.of(requireNonNull(table.group()), parts.length == 1 ? parts[0] : parts);
  }

  /** Each column's name, with its value as text. */
  public Map<String, String> describe(List<Column> columns) {
    var values = new LinkedHashMap<String, String>();
    for (int i = 0; i < parts.length; i++) {
      values.put(
          columns.get(i).name(),
          parts[i] instanceof byte[] binary
              ? HexFormat.of().formatHex(binary)
              : String.valueOf(parts[i]));
    }
    return values;
  }

  /** Writes the condition that the columns have these values. */
  public SqlWriter writeEquals(SqlWriter out, Vendor vendor, List<Column> columns) {
    return write(out, vendor, columns, " = ");
  }

  /** As {@link #writeEquals}, but the last of the columns must be greater. */
  SqlWriter writeExceeded(SqlWriter out, Vendor vendor, List<Column> columns) {
    return write(out, vendor, columns, " > ");
  }

  @Nullable Object[] parts() {
    return parts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  private SqlWriter write(SqlWriter out, Vendor vendor, List<Column> columns, String lastOperator) {
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      out.text(i == 0 ? "" : " and ").text(vendor.quote(column.name()));
      out.text(i == columns.size() - 1 ? lastOperator : " = ");
      if (column.vendorTyped() && parts[i] instanceof String text) {
        out.text("?").inferred(text);
      } else {
        out.bind(column.type(), parts[i]);
      }
    }
    return out;
  }

  private static List<SqlType> typesOf(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }
}
