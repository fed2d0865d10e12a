package io.shardsmith.admin.access;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.value.Fit;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A shard key that a person typed, read by the types of its columns. Text is taken exactly as it
 * is, since keys compare byte for byte. A mistake is an {@link IllegalArgumentException} that does
 * not repeat the value.
 *
 * @param table the table that was named, or else the first of the only group
 * @param key without a sub-key
 */
public record TypedKey(Table table, Key key) {
  private static final int MOST_CHARACTERS = 10_000;

  public static TypedKey read(StoredModel model, TenantKey typed) {
    return read(shardedTable(model, typed.table()), typed.parts());
  }

  public static TypedKey read(Table table, List<String> parts) {
    List<Column> columns = table.shardKey().subList(0, requireNonNull(table.group()).keyParts());
    if (parts.size() != columns.size()) {
      throw new IllegalArgumentException(
          "the key of %s is (%s), so give %s"
              .formatted(
                  table.name(),
                  columns.stream().map(Column::name).collect(joining(", ")),
                  columns.size() == 1
                      ? "one value"
                      : columns.size() + " separate values, in that order"));
    }
    var values = new ArrayList<@Nullable Object>();
    columns.forEach(column -> values.add(valueOf(column, parts.get(values.size()))));
    return new TypedKey(table, Key.of(new RowImage(columns, values, 0), columns));
  }

  /** The sharded table with this name, in any case. Null will do where there is only one group. */
  public static Table shardedTable(StoredModel model, @Nullable String name) {
    List<Table> sharded = model.sharded();
    List<String> groups =
        sharded.stream().map(it -> requireNonNull(it.group()).name()).distinct().toList();
    if (name == null && groups.size() > 1) {
      throw new IllegalArgumentException(
          "name a table of one of the cluster's groups: " + String.join(", ", groups));
    }
    return sharded.stream()
        .filter(table -> name == null || table.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "the cluster has no such sharded table; it has "
                    + (sharded.isEmpty()
                        ? "none"
                        : sharded.stream().map(Table::name).collect(joining(", ")))));
  }

  /** The stored value that some text means in one column of a key. */
  public static Object valueOf(Column column, String typed) {
    try {
      if (typed.length() > MOST_CHARACTERS) {
        throw new InvalidValueException("is longer than any key");
      }
      Object value = column.type() == SqlType.TEXT ? typed : parse(column.type(), typed.strip());
      return requireNonNull(Fit.check(value, column));
    } catch (InvalidValueException e) {
      throw new IllegalArgumentException(
          "the key's %s %s"
              .formatted(
                  column.name(),
                  String.valueOf(e.getMessage()).replaceFirst("^the value for column \\S+ ", "")));
    } catch (IllegalArgumentException | DateTimeException _) {
      throw new IllegalArgumentException(
          "the key's %s must be %s".formatted(column.name(), formOf(column.type())));
    }
  }

  public Group group() {
    return requireNonNull(table.group());
  }

  /** One, unless the group is saltable. */
  public Range<Group> tokens() {
    @Nullable Object[] parts = key.parts();
    return Tokens.spanOf(group(), parts.length == 1 ? parts[0] : parts);
  }

  /** The first of its tokens. */
  public long token() {
    return tokens().first();
  }

  private static Object parse(SqlType type, String text) {
    String time = text.toUpperCase(Locale.ROOT).replaceFirst("^(\\S+) +", "$1T").replace(" ", "");
    return switch (type) {
      case SMALLINT -> Short.valueOf(ungrouped(text));
      case INTEGER -> Integer.valueOf(ungrouped(text));
      case BIGINT -> Long.valueOf(ungrouped(text));
      case DECIMAL -> new BigDecimal(matching(text, "[-+]?\\d*\\.?\\d*"));
      case BINARY -> HexFormat.of().parseHex(text.replaceFirst("^[0\\\\][xX]", ""));
      case UUID -> {
        String hex = matching(text.replaceAll("^(\\{|0[xX])|}$|-", ""), "\\p{XDigit}{32}");
        yield new UUID(
            HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
      }
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(time);
      // A zone's name in brackets only repeats the offset before it.
      case INSTANT -> ZonedDateTime.parse(time.replaceFirst("\\[.*]$", "")).toInstant();
      case TEXT, JSON, BOOLEAN, REAL, DOUBLE -> throw new IllegalArgumentException();
    };
  }

  private static String formOf(SqlType type) {
    return switch (type) {
      case SMALLINT, INTEGER, BIGINT ->
          "a whole number that fits a column of type " + type.name().toLowerCase(Locale.ROOT);
      case DECIMAL -> "a number with a point and no commas, such as 1234.5";
      case BINARY -> "hexadecimal, with two digits for each byte";
      case UUID -> "a UUID of 32 hexadecimal digits";
      case DATE -> "a date with the year first, such as 2026-03-01";
      case TIME -> "a time such as 14:30:00";
      case TIMESTAMP -> "a date and a time with no zone, such as 2026-03-01T14:30:00";
      case INSTANT -> "a date and a time with an offset, such as 2026-03-01T14:30:00Z";
      case TEXT, JSON, BOOLEAN, REAL, DOUBLE -> "of a type that a shard key can have";
    };
  }

  private static String ungrouped(String number) {
    return matching(number, "[-+]?(\\d+|[1-9]\\d{0,2}([,_]\\d{3}){1,6})").replaceAll("[,_]", "");
  }

  private static String matching(String text, String pattern) {
    if (!text.matches(pattern)) {
      throw new IllegalArgumentException();
    }
    return text;
  }
}
