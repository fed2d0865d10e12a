package io.shardsmith.admin.analyze;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.Fit;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One column of a sample. Of each value it keeps the token, and a number that sorts as it does. */
final class Values {
  /** The default length of a key's text. */
  static final int LONGEST = 255;

  private static final int MOST_LABELS = 10_000;
  private static final int LONGEST_LABEL = 40;

  private final Group group;
  private final @Nullable Map<Long, String> labels;
  private long[] tokens = {};

  /** NaN stands for null. */
  private double[] places = {};

  private int size;
  private long previous;
  private boolean fitsKeys = true;

  Values(SqlType type, boolean keepLabels) {
    group = Group.hashed("sample", type);
    labels = keepLabels ? new HashMap<>() : null;
  }

  /** Replaces a row's value, or adds the next row's. */
  void set(int row, @Nullable Object read) {
    if (row == tokens.length) {
      tokens = Arrays.copyOf(tokens, row + row / 4 + 256);
      places = Arrays.copyOf(places, tokens.length);
    }
    size = Math.max(size, row + 1);
    places[row] = Double.NaN;
    if (read == null) {
      return;
    }
    // An unsigned bigint is read as a decimal.
    Object value =
        read instanceof BigDecimal wide && group.keyTypes().getFirst() == SqlType.BIGINT
            ? (Object) wide.longValue()
            : read;
    try {
      tokens[row] = Tokens.of(group, Fit.check(value, null));
    } catch (InvalidValueException _) {
      // Such as PostgreSQL's infinite time, which no key can hold.
      return;
    }
    places[row] = placeOf(value);
    fitsKeys &= !(value instanceof String text && text.length() > LONGEST);
    keepLabel(tokens[row], value);
  }

  int size() {
    return size;
  }

  boolean fitsKeys() {
    return fitsKeys;
  }

  /** The rows whose value is not null. */
  IntStream filled() {
    return IntStream.range(0, size).filter(this::isFilled);
  }

  boolean isFilled(int row) {
    return !Double.isNaN(places[row]);
  }

  long token(int row) {
    return tokens[row];
  }

  double place(int row) {
    return places[row];
  }

  @Nullable String label(long token) {
    return labels == null ? null : labels.get(token);
  }

  /** A common value comes early or, in a table that is sorted by it, twice in a row. */
  private void keepLabel(long token, Object value) {
    if (labels != null && labels.size() < (token == previous ? 2 : 1) * MOST_LABELS) {
      String text = value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value + "";
      labels.putIfAbsent(
          token,
          text.codePointCount(0, text.length()) <= LONGEST_LABEL
              ? text
              : text.substring(0, text.offsetByCodePoints(0, LONGEST_LABEL)) + "...");
    }
    previous = token;
  }

  private static double placeOf(Object value) {
    return switch (value) {
      case Number number -> number.doubleValue();
      case LocalDate date -> (double) date.toEpochDay();
      case LocalDateTime time -> placeOf(time.toInstant(ZoneOffset.UTC));
      case Instant time -> (double) time.getEpochSecond() + time.getNano() / 1e9;
      case UUID id -> (double) (id.getMostSignificantBits() ^ Long.MIN_VALUE);
      case byte[] bytes -> placeOf(HexFormat.of().formatHex(bytes));
      default -> {
        String text = value.toString();
        double place = 0;
        for (int i = Math.min(text.length(), 7) - 1; i >= 0; i--) {
          place = (place + Math.min(text.charAt(i), 127)) / 128;
        }
        yield place;
      }
    };
  }
}
