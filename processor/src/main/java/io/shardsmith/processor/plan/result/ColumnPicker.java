package io.shardsmith.processor.plan.result;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.plan.ResultColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the column that fills each component. No column fills two, and none is guessed. */
final class ColumnPicker {
  private final String sql;
  private final List<ResultColumn> columns;
  private final Map<String, List<Integer>> positionsByName = new HashMap<>();
  private final Map<Integer, String> takenBy = new HashMap<>();

  /**
   * A record whose components are being filled.
   *
   * @param parent the component that holds it, if it is nested
   * @param use the one use of an entity's table that supplies all of its columns
   */
  record Owner(Target.Composite record, Optional<Target.Field> parent, Optional<String> use) {
    String nameOf(Target.Field field) {
      return record.type().simpleName() + "." + field.name();
    }
  }

  ColumnPicker(String sql, List<ResultColumn> columns) {
    this.sql = sql;
    this.columns = columns;
    for (int position = 1; position <= columns.size(); position++) {
      Optional<String> name = column(position).name();
      if (name.isPresent()) {
        positionsByName.computeIfAbsent(fold(name.get()), _ -> new ArrayList<>()).add(position);
      }
    }
  }

  Owner owner(Target.Composite record, Optional<Target.Field> parent) {
    if (parent.isEmpty() || record.entity().isEmpty()) {
      return new Owner(record, parent, Optional.empty());
    }
    Table table = record.entity().get().table();
    List<String> uses = wholeUsesOf(table);
    if (uses.size() <= 1) {
      return new Owner(record, parent, uses.stream().findFirst());
    }
    Target.Field field = parent.get();
    String named =
        uses.stream()
            .filter(use -> fold(use).equals(fold(field.name())))
            .findFirst()
            .orElseThrow(() -> new Mismatch(ResultFindings.ambiguousUse(field, table, uses)));
    return new Owner(record, parent, Optional.of(named));
  }

  /** The position of the column for a component. */
  int take(Owner owner, Target.Field field) {
    List<Integer> candidates = candidates(owner, field);
    String what = owner.nameOf(field);
    String alias = owner.parent().map(parent -> parent.column() + "_").orElse("") + field.column();
    if (candidates.isEmpty()) {
      throw new Mismatch(missing(field, what, alias));
    }
    if (candidates.stream().map(this::sourceOf).distinct().count() > 1) {
      throw new Mismatch(
          ResultFindings.ambiguousColumn(what, field.column(), alias)
              .at(sql, column(candidates.get(1)).span()));
    }
    takenBy.put(candidates.getFirst(), what);
    return candidates.getFirst();
  }

  private List<Integer> candidates(Owner owner, Target.Field field) {
    if (owner.use().isPresent()) {
      Table table = owner.record().entity().orElseThrow().table();
      return showing(owner.use().get(), table, field.column()).limit(1).boxed().toList();
    }
    List<Integer> named = named(field.column());
    if (named.isEmpty() && field.target() instanceof Target.Many && field.column().endsWith("s")) {
      named = named(field.column().substring(0, field.column().length() - 1));
    }
    if (owner.parent().isPresent()) {
      Target.Field parent = owner.parent().get();
      // A foreign key such as customer_id is no alias for the id of a nested customer.
      List<Integer> prefixed = only(named(parent.column() + field.column()), this::isRenamed);
      if (!prefixed.isEmpty()) {
        return prefixed;
      }
      named = prefer(named, from(origin -> fold(origin.use()).equals(fold(parent.name()))));
    }
    if (owner.record().entity().isPresent()) {
      String table = owner.record().entity().get().table().name();
      Predicate<Integer> own = from(origin -> origin.table().name().equals(table));
      named = prefer(owner.parent().isEmpty() ? named : only(named, own.or(this::isRenamed)), own);
    }
    return prefer(named, position -> column(position).name().equals(Optional.of(field.column())));
  }

  private Finding missing(Target.Field field, String what, String alias) {
    for (int position : positionsByName.getOrDefault(fold(field.column()), List.of())) {
      if (takenBy.containsKey(position)) {
        return ResultFindings.columnTaken(what, field.column(), takenBy.get(position))
            .at(sql, column(position).span());
      }
    }
    List<String> names = columns.stream().flatMap(column -> column.name().stream()).toList();
    Finding finding = ResultFindings.noColumn(what, field.column(), names, alias);
    return finding.at(sql, columns.getFirst().span().to(columns.getLast().span()));
  }

  /** The uses of a table that still have all of its record's columns on offer. */
  private List<String> wholeUsesOf(Table table) {
    return columns.stream()
        .flatMap(column -> column.origin().stream())
        .map(ResultColumn.Origin::use)
        .distinct()
        .filter(use ->
            table.recordColumns().stream()
                .allMatch(column -> showing(use, table, column.name()).findAny().isPresent()))
        .toList();
  }

  private IntStream showing(String use, Table table, String columnName) {
    Predicate<Integer> shows =
        from(origin ->
            origin.use().equals(use)
                && origin.column().name().equals(columnName)
                && origin.table().name().equals(table.name()));
    return IntStream.rangeClosed(1, columns.size())
        .filter(position -> !takenBy.containsKey(position) && shows.test(position));
  }

  private List<Integer> named(String name) {
    return only(
        positionsByName.getOrDefault(fold(name), List.of()),
        position -> !takenBy.containsKey(position));
  }

  private Predicate<Integer> from(Predicate<ResultColumn.Origin> test) {
    return position -> column(position).origin().filter(test).isPresent();
  }

  private boolean isRenamed(int position) {
    ResultColumn column = column(position);
    return !column.origin().map(origin -> origin.column().name()).equals(column.name());
  }

  /** Equal for two columns that are sure to hold the same value. */
  private Object sourceOf(int position) {
    return column(position).origin().<Object>map(origin -> origin).orElse(position);
  }

  private ResultColumn column(int position) {
    return columns.get(position - 1);
  }

  private static List<Integer> only(List<Integer> positions, Predicate<Integer> test) {
    return positions.stream().filter(test).toList();
  }

  private static List<Integer> prefer(List<Integer> positions, Predicate<Integer> test) {
    List<Integer> preferred = only(positions, test);
    return preferred.isEmpty() ? positions : preferred;
  }

  /** Makes {@code placed_at} and {@code placedAt} one name. */
  static String fold(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }
}
