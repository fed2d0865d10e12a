package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.merge.Aggregate;
import io.shardsmith.runtime.spi.merge.Groups;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.SqlWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Every node's part of a query's groups. It writes itself as a table of the whole groups. */
record PartialGroups(Groups groups, Gathered parts, NullOrder nulls) implements Fragment {
  static PartialGroups gather(Call call, Groups groups) {
    var carrier = new Described<>(result -> Carrier.ofAll(call.dialect(), result));
    var nulls = new Described<>(result -> call.dialect().nullOrder(result.resultSet()));
    var rows = new ArrayList<@Nullable Object[]>();
    call.nodes()
        .gather(
            groups.partial(),
            call.arguments(),
            result -> {
              nulls.by(result);
              return call.drain(result, carrier.by(result));
            })
        .forEach(rows::addAll);
    List<ColumnType> types = carrier.get().types();
    return new PartialGroups(
        groups, Gathered.of(call, groups.partial(), types.size(), types, rows), nulls.get());
  }

  /** The type of a column of the nodes' results, counted from 1. */
  ColumnType typeOf(int column) {
    return parts.types().get(column - 1);
  }

  /** The columns of the nodes' results that tell the groups apart. */
  List<Integer> keyColumns() {
    var keys = new ArrayList<Integer>();
    for (Aggregate aggregate : groups.columns()) {
      if (aggregate.kind() == Aggregate.Kind.KEY) {
        keys.add(aggregate.column());
      }
    }
    return keys;
  }

  @Override
  public void writeTo(SqlWriter out) {
    MergeDialect dialect = MergeDialect.of(out.dialect());
    List<Aggregate> columns = groups.columns();
    String items =
        Names.each(
            columns.size(), c -> whole(dialect, columns.get(c - 1)) + " as " + Names.column(c));
    var groupBy = new StringJoiner(", ", " group by ", "").setEmptyValue("");
    keyColumns().forEach(column -> groupBy.add(part(column)));
    parts.writeTo(out.text("(select " + items + " from "));
    out.text(" _parts" + groupBy + ")");
  }

  private String whole(MergeDialect dialect, Aggregate aggregate) {
    int column = aggregate.column();
    String part = part(column);
    return switch (aggregate.kind()) {
      case KEY -> part;
      case COUNT -> dialect.count(part);
      case SUM -> dialect.sum(part, typeOf(column));
      case AVG -> dialect.average(part, part(column + 1), typeOf(column + 2));
      case MIN, MAX, BOOL_AND, BOOL_OR -> aggregate.kind() + "(" + part + ")";
      case COUNT_DISTINCT -> "count(distinct " + part + ")";
      case SUM_DISTINCT -> "sum(distinct " + part + ")";
      case AVG_DISTINCT -> "avg(distinct " + part + ")";
    };
  }

  /** Qualified, since the columns of a whole group have the same names. */
  private static String part(int column) {
    return "_parts." + Names.column(column);
  }
}
