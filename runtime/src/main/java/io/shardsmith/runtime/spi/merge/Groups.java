package io.shardsmith.runtime.spi.merge;

import io.shardsmith.runtime.spi.query.Sql;
import java.util.List;

/**
 * The groups of a query, put together from the part of each that every node has.
 *
 * @param partial what each node runs
 * @param columns the columns of a whole group. Without a key among them there is one group.
 */
public record Groups(Sql partial, List<Aggregate> columns) implements Source {
  public static Groups of(Sql partial, Aggregate... columns) {
    return new Groups(partial, List.of(columns));
  }
}
