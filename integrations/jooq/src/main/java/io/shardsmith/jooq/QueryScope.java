package io.shardsmith.jooq;

import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.spi.merge.CallerKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.OrderField;

/** The tables that one method's condition and sort fields may name. It is for generated code. */
public final class QueryScope {
  private final String method;
  private final List<Use> uses;

  /** A table of the query's own FROM, and its name there, in lower case. */
  private record Use(Table table, String name) {}

  private QueryScope(String method, List<Use> uses) {
    this.method = method;
    this.uses = uses;
  }

  public static QueryScope of(String method) {
    return new QueryScope(method, List.of());
  }

  public QueryScope with(Table table, String name) {
    return new QueryScope(
        method, Stream.concat(uses.stream(), Stream.of(new Use(table, name))).toList());
  }

  /**
   * The SQL of a condition.
   *
   * @throws IllegalArgumentException if it holds a part that is not known to be safe
   */
  public Fragment condition(Condition condition) {
    var sql = new Output(this);
    new Conditions(sql).writeWhole(condition);
    return sql.toFragment();
  }

  /**
   * The SQL of sort fields between two texts, or nothing if there are no fields.
   *
   * @throws IllegalArgumentException if one holds a part that is not known to be safe
   */
  public Fragment sort(String before, String after, Collection<? extends OrderField<?>> fields) {
    var sql = new Output(this);
    new Sorts(sql).write(before, after, fields);
    return sql.toFragment();
  }

  public Fragment sort(String before, String after, OrderField<?>... fields) {
    return sort(before, after, Arrays.asList(fields));
  }

  /** The same fields, for a merge of several nodes' rows or for a page. */
  public CallerKey[] sortFields(Collection<? extends OrderField<?>> fields) {
    return new Sorts(new Output(this)).describe(fields);
  }

  public CallerKey[] sortFields(OrderField<?>... fields) {
    return sortFields(Arrays.asList(fields));
  }

  /** What the query calls a table. */
  String nameOf(EntityTable table) {
    List<Use> candidates = uses.stream().filter(use -> use.table().equals(table.table())).toList();
    if (candidates.size() == 1 && !table.hasAlias()) {
      return candidates.getFirst().name();
    }
    for (Use use : candidates) {
      if (use.name().equalsIgnoreCase(table.getName())) {
        return use.name();
      }
    }
    String names = candidates.stream().map(Use::name).collect(joining(" and "));
    throw refusal(
        candidates.isEmpty()
            ? "the query's own FROM has no table " + table.table().name()
            : "the query calls %s %s; say which with as(...)"
                .formatted(table.table().name(), names));
  }

  IllegalArgumentException refusal(String problem) {
    return new IllegalArgumentException(method + ": " + problem);
  }
}
