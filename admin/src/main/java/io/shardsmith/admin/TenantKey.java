package io.shardsmith.admin;

import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One value of a shard key, as a person would type it.
 *
 * {@snippet :
 * TenantKey.of("customer", 42);
 * TenantKey.of("ledger", "eu", LocalDate.of(2026, 3, 1));
 * }
 *
 * @param table any table of the key's group; null will do where there is only one group
 * @param parts one for each column of the key, in their order
 */
public record TenantKey(@Nullable String table, List<String> parts) {
  public TenantKey {
    parts = List.copyOf(parts);
  }

  /** Takes each part as text, or as the value that is stored: not as a record that wraps it. */
  public static TenantKey of(String table, Object... parts) {
    return new TenantKey(table, Stream.of(parts).map(TenantKey::textOf).toList());
  }

  /** Leaves out the value, which may be personal data. */
  @Override
  public String toString() {
    return table == null ? "a key" : "a key of " + table;
  }

  private static String textOf(@Nullable Object part) {
    return switch (part) {
      case BigDecimal decimal -> decimal.toPlainString();
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      case CharSequence _, Character _, Number _, UUID _, Temporal _ -> String.valueOf(part);
      case null -> throw new IllegalArgumentException("a part of the key is null");
      default ->
          throw new IllegalArgumentException(
              "a part of the key is a %s; give the value that is stored for it"
                  .formatted(part.getClass().getName()));
    };
  }
}
