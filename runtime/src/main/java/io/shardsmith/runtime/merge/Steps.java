package io.shardsmith.runtime.merge;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.merge.Groups;
import io.shardsmith.runtime.spi.merge.Lookup;
import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.merge.Source;
import io.shardsmith.runtime.spi.merge.Step;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of a last statement's sources. */
final class Steps {
  private Steps() {}

  /** The call, with each source's rows as one more argument. */
  static Call gather(Call call, List<Source> sources) {
    Call extended = call;
    for (Source source : sources) {
      extended =
          extended.with(
              switch (source) {
                case Groups groups -> PartialGroups.gather(extended, groups);
                case Step step -> run(extended, step, call.next());
              });
    }
    return extended;
  }

  private static Gathered run(Call earlier, Step step, int firstSource) {
    Lookup lookup = step.lookup();
    if (lookup == null) {
      return fetch(routed(earlier, step), step);
    }
    var driving = (Gathered) requireNonNull(earlier.arguments()[firstSource + lookup.step()]);
    List<Object> values = distinctValues(driving, lookup);
    Call call = earlier.with(InList.in(values, lookup.types().toArray(SqlType[]::new)));
    if (values.isEmpty()) {
      return Gathered.of(call, step.sql(), step.width(), List.of(), List.of());
    }
    if (lookup.group() != null) {
      return fetch(call.along(Route.keys(lookup.group(), values).narrowing(earlier.next())), step);
    }
    return fetch(
        lookup.index() != null
            ? call.along(Route.terms(lookup.index(), values))
            : routed(call, step),
        step);
  }

  private static Call routed(Call call, Step step) {
    Integer position = step.route();
    return position == null ? call : call.along((Route) requireNonNull(call.arguments()[position]));
  }

  private static Gathered fetch(Call call, Step step) {
    var carrier = new AtomicReference<@Nullable Carrier>();
    RowMapper<@Nullable Object[]> mapper =
        row -> {
          Carrier known = carrier.get();
          if (known == null) {
            // Groups that Java combined have no result to take their types from.
            if (!(row instanceof Cursor result)) {
              throw new Inexact();
            }
            known = Carrier.of(call.dialect(), result, Carrier.first(step.width()));
            carrier.set(known);
          }
          return known.map(row);
        };
    Merge merge = step.merge();
    var rows = new ArrayList<@Nullable Object[]>();
    if (merge != null && call.nodes().count() > 1) {
      rows.addAll(Merges.list(call, merge, mapper));
    } else {
      call.nodes()
          .gather(step.sql(), call.arguments(), result -> call.drain(result, mapper))
          .forEach(rows::addAll);
    }
    Carrier used = carrier.get();
    return Gathered.of(
        call, step.sql(), step.width(), used == null ? List.of() : used.types(), rows);
  }

  /** In the form that routes and in-lists take. */
  private static List<Object> distinctValues(Gathered driving, Lookup lookup) {
    var distinct = new TreeSet<@Nullable Object[]>(Values::compareRows);
    for (@Nullable Object[] row : driving.rows()) {
      @Nullable Object[] parts = new Object[lookup.columns().size()];
      for (int i = 0; i < parts.length; i++) {
        int index = lookup.columns().get(i) - 1;
        parts[i] = asType(row[index], driving.types().get(index), lookup.types().get(i));
      }
      if (!Arrays.asList(parts).contains(null)) {
        distinct.add(parts);
      }
    }
    return distinct.stream()
        .map(parts -> parts.length == 1 ? requireNonNull(parts[0]) : (Object) parts)
        .toList();
  }

  /** Null for an integer that the narrower column cannot hold, and so does not match. */
  private static @Nullable Object asType(@Nullable Object value, ColumnType from, SqlType to) {
    try {
      return value == null ? null : Values.convert(value, from.carried(), to);
    } catch (Inexact _) {
      if (value instanceof Number) {
        return null;
      }
      throw ColumnType.cannotCarry(from.name());
    }
  }
}
