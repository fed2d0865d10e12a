package io.shardsmith.runtime.spi.merge;

import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of an earlier step that a step's rows must match.
 *
 * @param step the earlier step's position among the sources, from 0
 * @param columns its columns, from 1
 * @param types those of the columns that they are compared with
 * @param group set if the values are shard keys of this group
 * @param index set if they are terms of this index
 */
public record Lookup(
    int step,
    List<Integer> columns,
    List<SqlType> types,
    @Nullable Group group,
    @Nullable GlobalIndex index) {
  /** Values that are sent to every node of the step's route. */
  public static Lookup values(SqlType type, int step, int column) {
    return new Lookup(step, List.of(column), List.of(type), null, null);
  }

  public static Lookup keys(Group group, int step, Integer... columns) {
    return new Lookup(step, List.of(columns), group.keyTypes(), group, null);
  }

  public static Lookup terms(GlobalIndex index, int step, Integer... columns) {
    List<SqlType> types = index.columns().stream().map(Column::type).toList();
    return new Lookup(step, List.of(columns), types, null, index);
  }
}
