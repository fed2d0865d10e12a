package io.shardsmith.admin.reshard;

import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.plan.Census;
import io.shardsmith.admin.plan.Scale;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the model says about one group: the tables that make up its size, and how it is placed.
 *
 * @param group absent for the entries of an index
 */
record Contents(Map<String, List<Column>> columnsByTable, Optional<Group> group) {
  private static final List<Column> ENTRY =
      List.of(
          Column.of("term", SqlType.BINARY),
          Column.of("row_token", SqlType.BIGINT),
          Column.of("stamp", SqlType.UUID));

  static Contents of(StoredModel model, String name) {
    var tables = new LinkedHashMap<String, List<Column>>();
    Optional<Group> found = Optional.empty();
    for (Table table : model.tables()) {
      Group group = table.group();
      if (group != null && group.name().equals(name)) {
        tables.put(table.name(), table.columns());
        found = Optional.of(group);
      }
    }
    for (GlobalIndex index : model.indexes()) {
      if (SystemTables.entryTableOf(index).equals(name)) {
        Table entries = index.entries();
        tables.put(name, entries == null ? ENTRY : entries.columns());
      }
    }
    return new Contents(tables, found);
  }

  /** The group, if it is placed by range. */
  Optional<Group> ranged() {
    return group.filter(Group::isRanged);
  }

  Scale scaleOf(Census census) {
    return ranged().isPresent() ? Scale.ofRanged(census) : Scale.ofHashed(census);
  }

  /** All the tokens of the key that has this one. */
  Range<String> tokensOfKeyAt(long token) {
    return group
        .map(it -> Tokens.spanAround(it, token).ownedBy(""))
        .orElse(new Range<>(token, token, ""));
  }

  /** The key that has this token, if the group is placed by range and there can be one. */
  Optional<String> keyAt(long token) {
    try {
      return ranged().map(it -> keyAt(it, token).toString());
    } catch (DateTimeException | ArithmeticException _) {
      return Optional.empty();
    }
  }

  private static Object keyAt(Group group, long token) {
    Instant moment = Instant.EPOCH.plus(token, ChronoUnit.MICROS);
    return switch (group.keyTypes().getFirst()) {
      case DECIMAL -> BigDecimal.valueOf(token, group.scale()).toPlainString();
      case DATE -> LocalDate.ofEpochDay(token);
      case TIME -> LocalTime.ofNanoOfDay(Math.multiplyExact(token, 1000));
      case TIMESTAMP -> LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
      case INSTANT -> moment;
      default -> token;
    };
  }
}
