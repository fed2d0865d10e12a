package io.shardsmith.runtime.spi.merge;

import io.shardsmith.runtime.spi.query.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The groups of a query, put together from the part of each that every node has.
 *
 * @param partial what each node runs
 * @param columns the columns of a whole group. Without a key among them there is one group.
 * @param route as for a {@link Step}
 */
public record Groups(Sql partial, List<Aggregate> columns, @Nullable Integer route)
    implements Source {
  public static Groups of(Sql partial, Aggregate... columns) {
    return new Groups(partial, List.of(columns), null);
  }

  public Groups routedBy(int argument) {
    return new Groups(partial, columns, argument);
  }
}
