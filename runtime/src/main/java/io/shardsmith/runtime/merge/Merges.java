package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.gather.Nodes;
import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.merge.Source;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a select's merge on the nodes of one attempt. */
public final class Merges {
  private Merges() {}

  /** Every row, in a list that belongs to the caller. */
  public static <T extends @Nullable Object> List<T> list(
      Merge merge, RowMapper<T> mapper, Nodes nodes, @Nullable Object[] arguments) {
    return list(new Call(nodes, arguments), merge, mapper);
  }

  /** Every row. Only an ordered merge holds connections; the others need all their rows anyway. */
  public static <T extends @Nullable Object> Rows<T> open(
      Merge merge, RowMapper<T> mapper, Nodes nodes, @Nullable Object[] arguments) {
    return open(new Call(nodes, arguments), merge, mapper);
  }

  private static <T extends @Nullable Object> Rows<T> open(
      Call call, Merge merge, RowMapper<T> mapper) {
    return switch (merge) {
      case Merge.Ordered ordered -> new OrderedMerge<>(call, ordered, mapper).open();
      case Merge.Staged(List<Source> steps, Merge last) ->
          open(Steps.gather(call, steps), last, mapper);
      case Merge.CallerSorted sorted -> callerSorted(call, sorted, mapper).open();
      default -> Rows.of(list(call, merge, mapper));
    };
  }

  static <T extends @Nullable Object> List<T> list(Call call, Merge merge, RowMapper<T> mapper) {
    return switch (merge) {
      case Merge.Ordered ordered -> new OrderedMerge<>(call, ordered, mapper).list();
      case Merge.CallerSorted sorted -> callerSorted(call, sorted, mapper).list();
      case Merge.Combined combined -> combine(call, combined, mapper);
      case Merge.Finished(Sql sql, List<Source> sources) ->
          finish(Steps.gather(call, sources), sql, mapper);
      case Merge.Staged(List<Source> steps, Merge last) ->
          list(Steps.gather(call, steps), last, mapper);
      case Merge.PerDialect(Merge usual, Merge mariadb) ->
          list(call, call.nodes().dialect() == Dialect.MARIADB ? mariadb : usual, mapper);
      case Merge.Paged _ -> throw new IllegalArgumentException("a paged select needs a request");
    };
  }

  private static <T extends @Nullable Object> OrderedMerge<T> callerSorted(
      Call call, Merge.CallerSorted merge, RowMapper<T> mapper) {
    CallerOrder order = CallerOrder.of(merge, call);
    return new OrderedMerge<>(call.with(order), order.before((Merge.Ordered) merge.own()), mapper);
  }

  private static <T extends @Nullable Object> List<T> combine(
      Call call, Merge.Combined merge, RowMapper<T> mapper) {
    Bounds bounds = Bounds.of(merge.slice(), call);
    PartialGroups partial = PartialGroups.gather(call, merge.groups());
    try {
      return new JavaGroups(call.dialect(), partial).result(merge.keys(), bounds, mapper);
    } catch (Inexact _) {
      call.dialect().requireRoom(call, List.of(partial.parts()));
      return finish(call.with(partial), merge.sql(), mapper);
    }
  }

  private static <T extends @Nullable Object> List<T> finish(
      Call call, Sql sql, RowMapper<T> mapper) {
    return call.nodes().onAnyNode(sql, call.arguments(), result -> call.drain(result, mapper));
  }
}
