package io.shardsmith.admin.adopt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.catalog.NodeSchema.LiveColumn;
import io.shardsmith.runtime.catalog.NodeSchema.LiveTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table as its database has it, with what start-up has no need to know.
 *
 * @param name in lower case, as are the keys of the maps
 * @param exactName as the database spells it
 * @param indexes with the primary key's
 */
record PlainTable(
    String name,
    String exactName,
    boolean partitioned,
    LiveTable live,
    Map<String, Details> columns,
    Map<String, PlainIndex> indexes,
    List<Reference> references) {

  /** How a column gets numbers from its node. */
  enum Numbering {
    NONE,
    SEQUENCE,
    IDENTITY,
    /** An identity that refuses a value that a writer gives. */
    IDENTITY_ALWAYS,
    /** MariaDB's, which goes on from the highest value that any writer gave. */
    AUTO_INCREMENT
  }

  /**
   * More of a column.
   *
   * @param setOnUpdate whether the database changes it at every update of its row
   * @param collation a clause for its own collation, or empty
   * @param type with its bounds; only MariaDB needs it
   * @param attributes what MariaDB's {@code modify} would forget, apart from {@code not null}
   */
  record Details(
      String exactName,
      Numbering numbering,
      boolean setOnUpdate,
      String collation,
      String type,
      String attributes) {}

  /**
   * An index, with its columns in their order.
   *
   * @param constraint the exact name of the constraint that it belongs to
   */
  record PlainIndex(
      String exactName,
      boolean unique,
      boolean primary,
      @Nullable String constraint,
      List<String> columns) {}

  /**
   * A foreign key.
   *
   * @param actions its {@code on delete} and like clauses, or empty
   */
  record Reference(
      String exactName,
      String table,
      List<String> columns,
      String target,
      List<String> targetColumns,
      String actions) {

    /** Whether a change to the target changes rows of this table. */
    boolean acts() {
      return actions.contains("cascade") || clears();
    }

    boolean clears() {
      return actions.contains(" set ");
    }
  }

  Optional<PlainIndex> primaryKey() {
    return indexes.values().stream().filter(PlainIndex::primary).findFirst();
  }

  List<String> primaryKeyColumns() {
    return primaryKey().map(PlainIndex::columns).orElse(List.of());
  }

  Optional<LiveColumn> column(String column) {
    return Optional.ofNullable(live.columns().get(column));
  }

  Details details(String column) {
    return requireNonNull(columns.get(column));
  }

  /** Whether it has the column, with a value in every row. */
  boolean requires(String column) {
    return column(column).filter(it -> !it.nullable()).isPresent();
  }

  /** Assignments that keep the database from taking an update for a change of the row. */
  String keepingTimestamps(PlainSql sql) {
    return columns.values().stream()
        .filter(Details::setOnUpdate)
        .map(column -> ", %1$s = %1$s".formatted(sql.exact(column.exactName())))
        .collect(joining());
  }
}
