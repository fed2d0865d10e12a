package io.shardsmith.processor.plan.result;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.ResultColumn;
import io.shardsmith.processor.plan.result.Mapping.Cell;
import io.shardsmith.processor.plan.result.Mapping.Children;
import io.shardsmith.processor.plan.result.Mapping.Construct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides which rows of a join make one record, and when an outer join found none. */
final class Nesting {
  private final DatabaseModel database;
  private final Plan plan;

  /** A table under one of its names in the query. */
  private record Use(String name, Table table) {
    static Use of(ResultColumn.Origin origin) {
      return new Use(origin.use(), origin.table());
    }
  }

  Nesting(DatabaseModel database, Plan plan) {
    this.database = database;
    this.plan = plan;
  }

  /**
   * Refuses a child with columns of both its parent's table and another: they would not say whether
   * a row has a child, nor which rows have the same parent.
   */
  void requireChildrenApart(Construct root) {
    requireChildrenApart(root, Set.of());
  }

  private void requireChildrenApart(Construct record, Set<Use> ancestors) {
    Set<Use> own = usesOf(ownCells(record));
    Optional<Use> shared = own.stream().filter(ancestors::contains).findFirst();
    if (shared.isPresent() && !ancestors.containsAll(own)) {
      throw new Mismatch(ResultFindings.childSharesTable(record.type(), shared.get().name()));
    }
    own.addAll(ancestors);
    for (Children children : parts(record, Children.class).toList()) {
      if (children.element() instanceof Construct element) {
        requireChildrenApart(element, own);
      }
    }
  }

  /** The record, made null where an outer join found no row for it. */
  Construct optional(Construct record) {
    return new Construct(record.type(), record.components(), presence(record), record.identity());
  }

  Children children(Target.Many many, Mapping element) {
    if (!(element instanceof Construct record)) {
      return new Children(many.type(), many.set(), element, element.cells().toList());
    }
    List<Cell> presence = presence(record);
    if (!presence.isEmpty() && presence.stream().noneMatch(this::isRequired)) {
      throw new Mismatch(ResultFindings.childMayBeAllNull(record.type()));
    }
    return new Children(many.type(), many.set(), grouped(record), presence);
  }

  /** The record, made once for all the rows of a parent if it has children. */
  Construct grouped(Construct record) {
    List<Children> lists = parts(record, Children.class).toList();
    if (lists.isEmpty()) {
      return record;
    }
    List<Cell> identity =
        Stream.concat(ownCells(record), keysOfParents(record, lists).stream())
            .collect(
                Collectors.toMap(Cell::position, cell -> cell, (first, _) -> first, TreeMap::new))
            .values()
            .stream()
            .toList();
    Construct parent = lists.size() > 1 ? withoutRepeats(record) : record;
    return new Construct(
        parent.type(), parent.components(), parent.presence(), Optional.of(identity));
  }

  /**
   * The primary keys of the tables that supply the parent and no child, without which two parents
   * that look alike would become one.
   */
  private List<Cell> keysOfParents(Construct record, List<Children> lists) {
    Set<Use> parents = usesOf(ownCells(record));
    parents.removeAll(usesOf(lists.stream().flatMap(Mapping::cells)));
    List<Cell> keys = new ArrayList<>();
    for (Use use : parents) {
      List<String> wanted = openKey(use.table()).stream().map(Column::name).toList();
      keys.addAll(
          keyOf(use)
              .orElseThrow(() ->
                  new Mismatch(
                      ResultFindings.parentWithoutKey(record.type(), use.name(), wanted))));
    }
    return keys;
  }

  private Optional<List<Cell>> keyOf(Use use) {
    Stream<List<Column>> uniqueTerms =
        use.table().globalIndexes().stream()
            .filter(index -> index.unique() && index.term().stream().noneMatch(Column::nullable))
            .map(GlobalIndex::term);
    return Stream.concat(Stream.of(openKey(use.table())), uniqueTerms)
        .map(key -> key.stream().map(column -> cellOf(use, column)).toList())
        .filter(cells -> cells.stream().allMatch(Optional::isPresent))
        .map(cells -> cells.stream().map(Optional::orElseThrow).toList())
        .findFirst();
  }

  /** The columns of the primary key that the route leaves open. */
  private List<Column> openKey(Table table) {
    // A cross-shard join has a merge, and brings in rows of other keys.
    int fixed = plan.route().isSingleNode() && plan.merge().isEmpty() ? table.shardKey().size() : 0;
    return table.primaryKey().subList(fixed, table.primaryKey().size());
  }

  private Optional<Cell> cellOf(Use use, Column column) {
    var origin = Optional.of(new ResultColumn.Origin(use.name(), use.table(), column));
    return IntStream.range(0, plan.columns().size())
        .filter(i -> plan.columns().get(i).origin().equals(origin))
        .mapToObj(i -> new Cell(i + 1, column.type()))
        .findFirst();
  }

  /** A join repeats each element of one list for every element of the others. */
  private Construct withoutRepeats(Construct record) {
    List<Mapping> components =
        record.components().stream()
            .map(component ->
                switch (component) {
                  case Children children -> withoutRepeats(children, record.type());
                  case Construct nested -> withoutRepeats(nested);
                  default -> component;
                })
            .toList();
    return new Construct(record.type(), components, record.presence(), record.identity());
  }

  private Children withoutRepeats(Children children, JavaType parent) {
    if (children.element() instanceof Construct element && element.hasChildren()) {
      return new Children(
          children.type(), children.set(), withoutRepeats(element), children.presence());
    }
    if (children.element() instanceof Construct element
        && (children.set() || database.entity(element.type()).isPresent())) {
      Optional<List<Cell>> identity = Optional.of(element.cells().toList());
      var distinct = new Construct(element.type(), element.components(), List.of(), identity);
      return new Children(children.type(), children.set(), distinct, children.presence());
    }
    if (children.set()) {
      return children;
    }
    throw new Mismatch(ResultFindings.repeatedChildren(parent, children.type()));
  }

  /** As few columns as are all null just when no table had a row; none if that cannot happen. */
  private List<Cell> presence(Construct record) {
    List<Cell> cells = ownCells(record).toList();
    // An expression such as coalesce(x, 0) has a value even without a row.
    List<Cell> stored = cells.stream().filter(cell -> column(cell).origin().isPresent()).toList();
    List<Cell> witnesses = stored.isEmpty() ? cells : stored;
    if (witnesses.stream().anyMatch(cell -> !column(cell).nullable())) {
      return List.of();
    }
    Map<Optional<Use>, List<Cell>> byUse =
        witnesses.stream()
            .collect(
                Collectors.groupingBy(
                    cell -> column(cell).origin().map(Use::of),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return byUse.values().stream()
        .flatMap(ofUse ->
            ofUse.stream().anyMatch(this::isRequired)
                ? ofUse.stream().filter(this::isRequired).limit(1)
                : ofUse.stream())
        .toList();
  }

  private boolean isRequired(Cell cell) {
    return column(cell).origin().filter(origin -> !origin.column().nullable()).isPresent();
  }

  private Set<Use> usesOf(Stream<Cell> cells) {
    return cells
        .flatMap(cell -> column(cell).origin().stream())
        .map(Use::of)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private ResultColumn column(Cell cell) {
    return plan.columns().get(cell.position() - 1);
  }

  private static Stream<Cell> ownCells(Construct record) {
    return parts(record, Mapping.Value.class).map(Mapping.Value::cell);
  }

  /** The record's components of one kind, and those of its nested records, but not of its lists. */
  private static <M extends Mapping> Stream<M> parts(Construct record, Class<M> kind) {
    return record.components().stream()
        .flatMap(component ->
            component instanceof Construct nested
                ? parts(nested, kind)
                : Stream.of(component).filter(kind::isInstance).map(kind::cast));
  }
}
