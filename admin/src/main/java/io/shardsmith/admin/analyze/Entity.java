package io.shardsmith.admin.analyze;

import io.shardsmith.admin.analyze.Grouping.Member;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record for one table, before it is written. */
record Entity(Survey table, String sqlName, String javaName, List<Component> components) {
  /** With its token, a table may have 250. */
  private static final int MOST_COMPONENTS = 249;

  private static final ColumnShape NEW_ID =
      new ColumnShape("row_id", "", SqlType.BIGINT, "bigint", 0, 0, false, false);

  /**
   * One component.
   *
   * @param live null if the table does not have it yet
   * @param form gives its type
   */
  record Component(
      @Nullable ColumnShape live,
      ColumnShape form,
      String sqlName,
      String javaName,
      boolean isKey,
      boolean isId) {
    boolean isNullable() {
      return form.nullable() && !isKey && !isId;
    }
  }

  static Entity of(Survey table, @Nullable Member member, Names tableNames) {
    var names = new Names(List.of());
    List<ColumnShape> ids =
        table.shape().primaryKey().stream().allMatch(it -> it.type() == null || isIndexable(it))
            ? table.shape().primaryKey()
            : List.of();
    ColumnShape ownKey = member != null && member.path().isOwn() ? member.path().column() : null;
    int room = MOST_COMPONENTS - ids.size() - 2;
    var components = new ArrayList<Component>();
    for (ColumnShape column : table.shape().columns()) {
      boolean isKey = column.equals(ownKey);
      boolean isId = ids.contains(column);
      if (isKey || isId || room-- > 0) {
        // The keys of a group must have one type.
        ColumnShape form = member != null && isKey ? member.root().key() : column;
        components.add(component(names, column.name(), column, form, isKey, isId));
      }
    }
    if (ids.isEmpty()) {
      components.addFirst(component(names, NEW_ID.name(), null, NEW_ID, false, true));
    }
    if (member != null && ownKey == null) {
      components.addFirst(
          component(names, Advice.inheritedName(member), null, member.root().key(), true, false));
    }
    String sqlName = tableNames.sql(table.name());
    return new Entity(table, sqlName, tableNames.type(sqlName), components);
  }

  static boolean isIndexable(ColumnShape column) {
    return switch (column.type()) {
      case REAL, DOUBLE, JSON -> false;
      case null -> false;
      default -> true;
    };
  }

  Optional<Component> key() {
    return components.stream().filter(Component::isKey).findFirst();
  }

  List<Component> primaryKey() {
    return Stream.concat(key().stream(), components.stream().filter(Component::isId))
        .distinct()
        .toList();
  }

  /** The components of these columns, if all of them have one that an index can hold. */
  Optional<List<Component>> indexable(List<ColumnShape> columns) {
    List<Component> found =
        columns.stream()
            .flatMap(column -> components.stream().filter(it -> column.equals(it.live())))
            .filter(it -> isIndexable(it.form()))
            .toList();
    return found.size() == columns.size() ? Optional.of(found) : Optional.empty();
  }

  private static Component component(
      Names names,
      String name,
      @Nullable ColumnShape live,
      ColumnShape form,
      boolean isKey,
      boolean isId) {
    String sqlName = names.sql(name);
    return new Component(live, form, sqlName, names.component(sqlName), isKey, isId);
  }
}
