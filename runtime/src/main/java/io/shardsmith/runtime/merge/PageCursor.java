package io.shardsmith.runtime.merge;

import static io.shardsmith.runtime.spi.schema.SqlType.BIGINT;
import static io.shardsmith.runtime.spi.schema.SqlType.BINARY;
import static io.shardsmith.runtime.spi.schema.SqlType.BOOLEAN;
import static io.shardsmith.runtime.spi.schema.SqlType.DATE;
import static io.shardsmith.runtime.spi.schema.SqlType.DECIMAL;
import static io.shardsmith.runtime.spi.schema.SqlType.DOUBLE;
import static io.shardsmith.runtime.spi.schema.SqlType.INSTANT;
import static io.shardsmith.runtime.spi.schema.SqlType.INTEGER;
import static io.shardsmith.runtime.spi.schema.SqlType.REAL;
import static io.shardsmith.runtime.spi.schema.SqlType.SMALLINT;
import static io.shardsmith.runtime.spi.schema.SqlType.TEXT;
import static io.shardsmith.runtime.spi.schema.SqlType.TIME;
import static io.shardsmith.runtime.spi.schema.SqlType.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.InvalidCursorException;
import io.shardsmith.runtime.spi.query.Select;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.ValueCodec;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A place in a query's order, and which way to go from it. It says nothing of nodes, so it holds on
 * any layout.
 *
 * <p>Its text is a stored format: in URL-safe Base64, a version, the query's fingerprint, the
 * direction, each mark's type, null order and value, and a CRC-32C of all that.
 *
 * @param marks one for each sort key, or none at the start or the end of the order
 */
record PageCursor(boolean backward, List<Mark> marks) {
  private static final byte VERSION = 1;

  /** A type is stored as its position here. */
  private static final List<SqlType> TYPES =
      List.of(
          BOOLEAN,
          SMALLINT,
          INTEGER,
          BIGINT,
          REAL,
          DOUBLE,
          DECIMAL,
          TEXT,
          BINARY,
          SqlType.UUID,
          DATE,
          TIME,
          TIMESTAMP,
          INSTANT);

  /**
   * A row's sort value.
   *
   * @param nullsFirst whether nulls come first when going forward
   */
  record Mark(SqlType type, @Nullable Object value, boolean nullsFirst) {}

  /** Tells one query from another, by its method, any caller's sort fields and its text. */
  static int fingerprint(Select<?> select, String callerOrder) {
    var text = new StringBuilder(select.method()).append(callerOrder);
    for (Sql.Piece piece : select.sql().pieces(Dialect.POSTGRESQL)) {
      text.append(piece instanceof Sql.Text known ? known.text() : "?");
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    return checksum(bytes, bytes.length);
  }

  String encode(int query) {
    byte[] body =
        ValueCodec.toBytes(out -> {
          out.writeByte(VERSION);
          out.writeInt(query);
          out.writeBoolean(backward);
          for (Mark mark : marks) {
            out.writeByte(TYPES.indexOf(mark.type()));
            out.writeBoolean(mark.nullsFirst());
            ValueCodec.writeNullable(out, mark.type(), mark.value());
          }
        });
    ByteBuffer whole = ByteBuffer.allocate(body.length + Integer.BYTES);
    whole.put(body).putInt(checksum(body, body.length));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(whole.array());
  }

  /** Reads a cursor of the query with this fingerprint and this many sort keys. */
  static PageCursor decode(String text, int query, int keys) {
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(text);
      int length = bytes.length - Integer.BYTES;
      ByteBuffer in = ByteBuffer.wrap(bytes, 0, length);
      if (ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
        throw damaged();
      }
      if (in.get() != VERSION) {
        throw new InvalidCursorException("the cursor is from another version of Shardsmith");
      }
      if (in.getInt() != query) {
        throw new InvalidCursorException("the cursor is from another query");
      }
      PageCursor cursor = read(in);
      if (!cursor.marks.isEmpty() && cursor.marks.size() != keys) {
        throw damaged();
      }
      return cursor;
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | BufferUnderflowException
        | DateTimeException
        | ArithmeticException _) {
      throw damaged();
    }
  }

  private static PageCursor read(ByteBuffer in) {
    boolean backward = in.get() != 0;
    var marks = new ArrayList<Mark>();
    while (in.hasRemaining()) {
      SqlType type = TYPES.get(in.get());
      boolean nullsFirst = in.get() != 0;
      marks.add(new Mark(type, ValueCodec.readNullable(in, type), nullsFirst));
    }
    return new PageCursor(backward, marks);
  }

  private static InvalidCursorException damaged() {
    return new InvalidCursorException("the cursor is damaged; pass it on as a page gave it");
  }

  private static int checksum(byte[] bytes, int length) {
    var crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
