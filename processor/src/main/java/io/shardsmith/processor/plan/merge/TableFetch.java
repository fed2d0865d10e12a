package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.check.resolve.Typing;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.merge.Gathering.Lookup;
import io.shardsmith.processor.plan.merge.Gathering.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One way to fetch the rows that a use of a table can contribute, given what is gathered already.
 *
 * @param route the table's own, from its filters
 * @param lookedUp the columns that the lookup's values are for
 */
record TableFetch(
    Source source,
    Restrictions restrictions,
    Route route,
    Optional<Lookup> lookup,
    List<Attribute> lookedUp) {

  static TableFetch of(Source source, Restrictions restrictions, Route route, Steps steps) {
    Table table = source.table().orElseThrow();
    var choices = new LinkedHashMap<Target, List<Attribute>>();
    if (route instanceof Route.Scatter) {
      choices.put(new Target.Keys(table), source.key());
      table.globalIndexes().stream()
          .filter(index -> !index.isEventual())
          .forEach(i -> choices.put(new Target.Terms(i), source.attributes(i.term())));
    }
    for (Restrictions.Match match : restrictions.matches()) {
      if (placesOf(match.column(), restrictions, steps).findAny().isPresent()) {
        SqlType type = match.column().typing().type().orElseThrow();
        choices.putIfAbsent(new Target.Values(type), List.of(match.column()));
      }
    }
    for (var choice : choices.entrySet()) {
      Optional<Lookup> lookup = lookup(choice.getKey(), choice.getValue(), restrictions, steps);
      if (lookup.isPresent()) {
        return new TableFetch(source, restrictions, route, lookup, choice.getValue());
      }
    }
    return new TableFetch(source, restrictions, route, Optional.empty(), List.of());
  }

  /** A lookup of all these columns from one step. */
  private static Optional<Lookup> lookup(
      Target target, List<Attribute> columns, Restrictions restrictions, Steps steps) {
    for (Steps.Place first : placesOf(columns.getFirst(), restrictions, steps).toList()) {
      List<Integer> found =
          columns.stream()
              .flatMap(c ->
                  placesOf(c, restrictions, steps).filter(p -> p.step() == first.step()).limit(1))
              .map(Steps.Place::column)
              .toList();
      if (found.size() == columns.size()) {
        return Optional.of(new Lookup(target, first.step(), found));
      }
    }
    return Optional.empty();
  }

  private static Stream<Steps.Place> placesOf(
      Attribute column, Restrictions restrictions, Steps steps) {
    return restrictions.matches().stream()
        .filter(match -> match.column().equals(column))
        .flatMap(match -> steps.placeOf(match.among()).stream())
        .filter(place -> canBind(column.typing(), place.typing()));
  }

  /**
   * Whether comparing a column with the other's values as parameters finds all that a join would.
   */
  private static boolean canBind(Typing column, Typing values) {
    if (column.isVendorTyped() || values.isVendorTyped() || values.origin().isEmpty()) {
      return false;
    }
    SqlType own = column.type().orElseThrow();
    SqlType other = values.type().orElseThrow();
    return own == other
        ? own != SqlType.JSON && !own.isFloatingPoint()
        : own.isIntegral() && other.isIntegral();
  }

  /** Whether it finds its rows without asking every node. */
  boolean isTargeted() {
    return !(route instanceof Route.Scatter)
        || lookup.filter(l -> !(l.target() instanceof Target.Values)).isPresent();
  }

  /** Lower for a fetch that should come earlier: one that is narrow, or that others can narrow. */
  int turn() {
    if (isTargeted()) {
      return 0;
    }
    if (lookup.isPresent()) {
      return 1;
    }
    if (restrictions.matches().isEmpty()) {
      return 2;
    }
    boolean keyed =
        restrictions.matches().stream().anyMatch(m -> source.key().contains(m.column()));
    return (restrictions.filters().isEmpty() ? 5 : 3) + (keyed ? 1 : 0);
  }
}
