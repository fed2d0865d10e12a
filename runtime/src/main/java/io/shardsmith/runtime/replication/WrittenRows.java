package io.shardsmith.runtime.replication;

import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.Bind;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Logs rows of a replicated table as the catalog has them, for a write that another node would do
 * differently. The log's lock keeps every other writer out, so they are as the write left them.
 *
 * @param keys the rows' primary keys
 */
public record WrittenRows(Session catalog, Table table, List<@Nullable Object[]> keys) {

  public void logInserts(List<Column> columns) {
    String insert =
        "insert into %s (%s) values (%s)"
            .formatted(
                name(),
                catalog.vendor().quoteAll(columns),
                String.join(", ", Collections.nCopies(columns.size(), "?")));
    log(insert, columns);
  }

  public void logUpdates(List<Column> columns) {
    if (!columns.isEmpty()) {
      log(
          "update %s set %s where %s"
              .formatted(name(), bound(columns, ", "), bound(table.primaryKey(), " and ")),
          Stream.concat(columns.stream(), table.primaryKey().stream()).toList());
    }
  }

  /** Call it while the rows are still there. */
  public void logDeletes() {
    log(
        "delete from %s where %s".formatted(name(), bound(table.primaryKey(), " and ")),
        table.primaryKey());
  }

  /** Logs the statement once for each row, with these columns of it as its arguments. */
  private void log(String statement, List<Column> columns) {
    if (keys.isEmpty()) {
      return;
    }
    List<Bind> binds =
        IntStream.range(0, columns.size())
            .mapToObj(i -> Bind.bind(i, lossless(columns.get(i))))
            .toList();
    String select =
        "select %s from %s where (%s) "
            .formatted(
                catalog.vendor().quoteAll(columns),
                name(),
                catalog.vendor().quoteAll(table.primaryKey()));
    InList wanted =
        InList.in(keys, table.primaryKey().stream().map(Column::type).toArray(SqlType[]::new));
    catalog
        .list(
            BoundSql.of(catalog.vendor(), out -> out.text(select).inList(wanted)),
            row -> {
              var values = new ArrayList<@Nullable Object>();
              for (Bind bind : binds) {
                values.add(row.get(bind.argument() + 1, bind.type()));
              }
              return new BoundSql(statement, binds, values);
            })
        .forEach(catalog::addToJournal);
  }

  /** MariaDB stores a REAL as a double, and a computed value can use all of it. */
  private static SqlType lossless(Column column) {
    return column.type() == SqlType.REAL ? SqlType.DOUBLE : column.type();
  }

  private String bound(List<Column> columns, String separator) {
    return columns.stream()
        .map(column -> catalog.vendor().quote(column.name()) + " = ?")
        .collect(joining(separator));
  }

  private String name() {
    return catalog.vendor().quote(table.name());
  }
}
