package io.shardsmith.runtime.value;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The canonical bytes of a shard key or an index term: values that the database holds equal get
 * equal bytes. Tokens are hashes of them, so this is a stored format.
 */
public final class KeyCodec {
  private KeyCodec() {}

  /**
   * Returns null if the key or any part of it is null.
   *
   * @param key a stored value, or an {@code Object[]} of them
   */
  public static byte @Nullable [] encode(List<SqlType> types, @Nullable Object key) {
    @Nullable Object[] parts = key instanceof Object[] several ? several : new Object[] {key};
    if (Arrays.asList(parts).contains(null)) {
      return null;
    }
    return ValueCodec.toBytes(out -> {
      for (int i = 0; i < parts.length; i++) {
        ValueCodec.write(out, types.get(i), canonical(types.get(i), requireNonNull(parts[i])));
      }
    });
  }

  public static List<Object> decode(List<SqlType> types, byte[] key) {
    var in = ByteBuffer.wrap(key);
    return types.stream().map(type -> ValueCodec.read(in, type)).toList();
  }

  /** Names the encoding of these types. Types with one name can replace each other in a key. */
  public static String describe(SqlType type) {
    return switch (type) {
      case SMALLINT, INTEGER, BIGINT -> "integer";
      default -> type.name().toLowerCase(Locale.ROOT);
    };
  }

  private static Object canonical(SqlType type, Object value) {
    return switch (type) {
      case DECIMAL -> ((BigDecimal) requireNonNull(Fit.widen(type, value))).stripTrailingZeros();
      // Adding zero turns -0.0 into 0.0.
      case REAL, DOUBLE -> ((Number) value).doubleValue() + 0.0;
      default -> value;
    };
  }
}
