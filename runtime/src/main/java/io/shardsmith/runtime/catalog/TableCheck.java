package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.catalog.NodeSchema.LiveColumn;
import io.shardsmith.runtime.catalog.NodeSchema.LiveIndex;
import io.shardsmith.runtime.catalog.NodeSchema.LiveTable;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.LocalIndex;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the differences between a table and its model that would break a query or lose data. */
public final class TableCheck {
  /** What a decimal without bounds needs on MariaDB, which has no such type. */
  private static final int UNBOUNDED_SCALE = 30;

  private final Vendor vendor;
  private final Table table;
  private final LiveTable live;
  private final List<String> problems = new ArrayList<>();

  private TableCheck(Vendor vendor, Table table, LiveTable live) {
    this.vendor = vendor;
    this.table = table;
    this.live = live;
  }

  /** Lists the problems of a table, given the model's indexes on it. */
  public static List<String> problems(
      Vendor vendor, Table table, List<LocalIndex> indexes, LiveTable live) {
    var check = new TableCheck(vendor, table, live);
    check.checkColumns();
    check.checkIndexes(indexes);
    return check.problems;
  }

  /** Lists the unique indexes that hold only while the table is on one node. */
  public static List<String> keylessIndexes(
      Table table, List<LocalIndex> modelled, LiveTable live) {
    Set<String> shardKey = namesOf(table.shardKey());
    return live.indexes().entrySet().stream()
        .filter(it -> it.getValue().unique() && !it.getValue().primary())
        .filter(it -> !it.getValue().columns().containsAll(shardKey))
        .filter(it -> !it.getValue().columns().contains(Table.TOKEN_COLUMN))
        .map(Map.Entry::getKey)
        .filter(name -> modelled.stream().noneMatch(known -> known.name().equals(name)))
        .toList();
  }

  /** Why a live column cannot serve as the model's, if it cannot. */
  public static Optional<String> misfit(Vendor vendor, Column column, LiveColumn actual) {
    if (actual.nullable() && !column.nullable()) {
      return Optional.of("allows null, and the model does not");
    }
    if (column.vendorTyped()) {
      return Optional.empty();
    }
    if (!vendor.typesHolding(column.type()).contains(actual.type())) {
      return Optional.of("is %s, and the model needs %s".formatted(actual.type(), column.type()));
    }
    if (column.bytewise() && !vendor.isBytewise(actual.type(), actual.collation())) {
      return Optional.of(
          "must compare byte for byte, and is %s with collation %s"
              .formatted(actual.type(), actual.collation()));
    }
    if (isBelow(actual.length(), column.length())) {
      return Optional.of(
          "has length %d, and the model needs %d".formatted(actual.length(), column.length()));
    }
    if (isBelow(actual.scale(), column.precision() == 0 ? UNBOUNDED_SCALE : column.scale())) {
      return Optional.of("would round to " + actual.scale() + " digits after the point");
    }
    if (column.type() != SqlType.DATE && isBelow(actual.secondDigits(), 6)) {
      return Optional.of("would round times, which need 6 digits of a second");
    }
    return Optional.empty();
  }

  private void checkColumns() {
    var columns = new ArrayList<>(table.columns());
    if (table.group() != null) {
      columns.add(Column.of(Table.TOKEN_COLUMN, SqlType.BIGINT));
    }
    for (Column column : columns) {
      LiveColumn actual = live.columns().get(column.name());
      Optional<String> problem =
          actual == null ? Optional.of("is missing") : misfit(vendor, column, actual);
      problem.ifPresent(text -> reportColumn(column.name(), text));
    }
    table.extraColumns().stream()
        .filter(name -> !live.columns().containsKey(name))
        .forEach(name -> reportColumn(name, "is missing"));
    Set<String> written = namesOf(columns);
    live.columns()
        .forEach((name, actual) -> {
          boolean known = written.contains(name) || table.extraColumns().contains(name);
          if (!known && !actual.nullable() && !actual.hasDefault()) {
            reportColumn(name, "is not in the model, and needs a value in every insert");
          }
        });
  }

  private void checkIndexes(List<LocalIndex> modelled) {
    Set<String> primaryKey = namesOf(table.primaryKey());
    if (live.indexes().values().stream()
        .noneMatch(index -> index.primary() && index.columns().equals(primaryKey))) {
      problems.add("table " + table.name() + " does not have the primary key " + primaryKey);
    }
    for (LocalIndex index : modelled) {
      LiveIndex actual = live.indexes().get(index.name());
      if (index.unique() && (actual == null || !actual.unique())) {
        problems.add("table " + table.name() + " lacks the unique index " + index.name());
      }
    }
  }

  private void reportColumn(String column, String problem) {
    problems.add("column " + table.name() + "." + column + " " + problem);
  }

  private static boolean isBelow(@Nullable Integer bound, int needed) {
    return bound != null && bound < needed;
  }

  private static Set<String> namesOf(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.toCollection(TreeSet::new));
  }
}
