package io.shardsmith.runtime.merge;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.merge.Groups;
import io.shardsmith.runtime.spi.merge.Lookup;
import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.merge.Source;
import io.shardsmith.runtime.spi.merge.Step;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of a last statement's sources. */
final class Steps {
  private Steps() {}

  /** The call, with each source's rows as one more argument. */
  static Call gather(Call call, List<Source> sources) {
    Call extended = call;
    var tables = new ArrayList<Gathered>();
    for (Source source : sources) {
      Fragment rows =
          switch (source) {
            case Groups groups -> PartialGroups.gather(routed(extended, groups.route()), groups);
            case Step step -> run(extended, step, call.next());
          };
      tables.add(rows instanceof PartialGroups partial ? partial.parts() : (Gathered) rows);
      call.dialect().requireRoom(call, tables);
      extended = extended.with(rows);
    }
    return extended;
  }

  private static Gathered run(Call earlier, Step step, int firstSource) {
    Lookup lookup = step.lookup();
    if (lookup == null) {
      return fetch(routed(earlier, step.route()), step);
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
            : routed(call, step.route()),
        step);
  }

  private static Call routed(Call call, @Nullable Integer position) {
    return position == null ? call : call.along((Route) requireNonNull(call.arguments()[position]));
  }

  private static Gathered fetch(Call call, Step step) {
    var carrier =
        new Described<>(result -> Carrier.of(call.dialect(), result, Carrier.first(step.width())));
    RowMapper<@Nullable Object[]> mapper = row -> carrier.by((Cursor) row).map(row);
    Merge merge = step.merge();
    var rows = new ArrayList<@Nullable Object[]>();
    if (merge != null && call.nodes().count() > 1) {
      rows.addAll(Merges.list(call, merge, mapper));
    } else {
      call.nodes()
          .gather(step.sql(), call.arguments(), result -> call.drain(result, mapper))
          .forEach(rows::addAll);
    }
    List<ColumnType> types = carrier.find().map(Carrier::types).orElse(List.of());
    return Gathered.of(call, step.sql(), step.width(), types, rows);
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
