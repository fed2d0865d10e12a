package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.gather.Nodes;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.CursorReader;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt at a read: its nodes, and the arguments that its statements splice and bind. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and the SPI takes an array.
record Call(Nodes nodes, @Nullable Object[] arguments) {
  private static final Sql FRAGMENT = Sql.of("").splice(0);

  MergeDialect dialect() {
    return MergeDialect.of(nodes.dialect());
  }

  /** The position of the next argument that is added. */
  int next() {
    return arguments.length;
  }

  Call with(Fragment added) {
    @Nullable Object[] longer = Arrays.copyOf(arguments, arguments.length + 1);
    longer[arguments.length] = added;
    return new Call(nodes, longer);
  }

  Call along(Route route) {
    return new Call(nodes.along(route), arguments);
  }

  /** The statement with this call's arguments. */
  Fragment bound(Sql sql) {
    return out -> out.sql(sql, arguments);
  }

  /** A statement that is needed only for the types of its columns, without its long lists. */
  Fragment sample(Sql sql) {
    @Nullable Object[] emptied = arguments.clone();
    for (int i = 0; i < emptied.length; i++) {
      if (emptied[i] instanceof InList list) {
        emptied[i] = list.withElements(List.of());
      }
    }
    return out -> out.sql(sql, emptied);
  }

  <R> R onAnyNode(Fragment statement, CursorReader<R> reader) {
    return nodes.onAnyNode(FRAGMENT, new Object[] {statement}, reader);
  }

  /** Reads every row of a result into memory, under the gather limit. */
  <T extends @Nullable Object> List<T> drain(Cursor rows, RowMapper<T> mapper) {
    var all = new ArrayList<T>();
    while (rows.next()) {
      nodes.countGathered(1);
      all.add(rows.map(mapper));
    }
    return all;
  }
}
