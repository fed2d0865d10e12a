package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.Entity;
import io.shardsmith.runtime.spi.query.Write;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entity that is about to be written, with its values checked.
 *
 * @param position its place in the collection that it came in
 * @param token 0 for a row of a replicated table
 */
record EntityRow<E>(
    E entity, int position, List<@Nullable Object> values, long token, BoundSql statement) {
  static <E> EntityRow<E> of(
      Vendor vendor, Write write, Entity<E> kind, @Nullable E entity, int position) {
    if (entity == null) {
      throw new InvalidValueException("the entity to write is null");
    }
    @Nullable Object[] values = kind.values().apply(entity);
    Table table = kind.table();
    Group group = table.group();
    long token = 0;
    if (group != null) {
      @Nullable Object[] key = pick(table, table.shardKey(), Arrays.asList(values));
      token = Tokens.of(group, key.length == 1 ? key[0] : key);
    }
    BoundSql statement = BoundSql.of(vendor, kind.sqlFor(write), values, token);
    return new EntityRow<>(entity, position, Arrays.asList(values), token, statement);
  }

  /** Its values in these columns. */
  @Nullable Object[] valuesOf(Table table, List<Column> columns) {
    return pick(table, columns, values);
  }

  private static @Nullable Object[] pick(
      Table table, List<Column> columns, List<@Nullable Object> values) {
    @Nullable Object[] picked = new Object[columns.size()];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = values.get(table.columns().indexOf(columns.get(i)));
    }
    return picked;
  }
}
