package io.shardsmith.runtime.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.spi.schema.SqlType;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns stored values into bytes and back, exactly. This is a stored format. */
public final class ValueCodec {
  private ValueCodec() {}

  /** Something that writes itself as bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(DataOutputStream out) throws IOException;
  }

  public static byte[] toBytes(Content content) {
    var bytes = new ByteArrayOutputStream();
    try {
      content.writeTo(new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static void writeNullable(DataOutputStream out, SqlType type, @Nullable Object value)
      throws IOException {
    out.writeBoolean(value != null);
    if (value != null) {
      write(out, type, value);
    }
  }

  /** Throws {@link BufferUnderflowException} if the bytes end too soon. */
  public static @Nullable Object readNullable(ByteBuffer in, SqlType type) {
    return in.get() == 0 ? null : read(in, type);
  }

  /** Writes a value. Times lose what is finer than a microsecond, as they do in a column. */
  public static void write(DataOutputStream out, SqlType type, Object value) throws IOException {
    switch (type) {
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case SMALLINT, INTEGER, BIGINT -> out.writeLong(((Number) value).longValue());
      case REAL, DOUBLE -> out.writeDouble(((Number) value).doubleValue());
      case DECIMAL -> {
        var decimal = (BigDecimal) value;
        out.writeInt(decimal.scale());
        writeBytes(out, decimal.unscaledValue().toByteArray());
      }
      case TEXT, JSON -> writeBytes(out, ((String) value).getBytes(UTF_8));
      case BINARY -> writeBytes(out, (byte[]) value);
      case UUID -> {
        out.writeLong(((UUID) value).getMostSignificantBits());
        out.writeLong(((UUID) value).getLeastSignificantBits());
      }
      case DATE -> out.writeLong(((LocalDate) value).toEpochDay());
      case TIME -> out.writeLong(((LocalTime) value).toNanoOfDay() / 1000);
      case TIMESTAMP -> writeInstant(out, ((LocalDateTime) value).toInstant(ZoneOffset.UTC));
      case INSTANT -> writeInstant(out, (Instant) value);
    }
  }

  public static Object read(ByteBuffer in, SqlType type) {
    return switch (type) {
      case BOOLEAN -> in.get() != 0;
      case SMALLINT -> (short) in.getLong();
      case INTEGER -> (int) in.getLong();
      case BIGINT -> in.getLong();
      case REAL -> (float) in.getDouble();
      case DOUBLE -> in.getDouble();
      case DECIMAL -> {
        int scale = in.getInt();
        yield new BigDecimal(new BigInteger(readBytes(in)), scale);
      }
      case TEXT, JSON -> new String(readBytes(in), UTF_8);
      case BINARY -> readBytes(in);
      case UUID -> new UUID(in.getLong(), in.getLong());
      case DATE -> LocalDate.ofEpochDay(in.getLong());
      case TIME -> LocalTime.ofNanoOfDay(in.getLong() * 1000);
      case TIMESTAMP -> LocalDateTime.ofInstant(readInstant(in), ZoneOffset.UTC);
      case INSTANT -> readInstant(in);
    };
  }

  private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(ByteBuffer in) {
    int length = in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    var bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static void writeInstant(DataOutputStream out, Instant instant) throws IOException {
    out.writeLong(instant.getEpochSecond());
    out.writeInt(instant.getNano() / 1000);
  }

  private static Instant readInstant(ByteBuffer in) {
    return Instant.ofEpochSecond(in.getLong(), in.getInt() * 1000L);
  }
}
