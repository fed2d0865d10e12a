package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.Entity;
import io.shardsmith.runtime.spi.query.Write;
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
 * @param image its stored values, and its token or, in a replicated table, 0
 */
record EntityRow(int position, RowImage image, BoundSql statement) {
  static <E> EntityRow of(
      Vendor vendor, Write write, Entity<E> kind, @Nullable E entity, int position) {
    if (entity == null) {
      throw new InvalidValueException("the entity to write is null");
    }
    return ofValues(vendor, write, kind, kind.values().apply(entity), position);
  }

  static EntityRow ofValues(
      Vendor vendor, Write write, Entity<?> kind, @Nullable Object[] values, int position) {
    Table table = kind.table();
    var image = new RowImage(table.columns(), Arrays.asList(values), 0);
    Group group = table.group();
    if (group != null) {
      @Nullable Object[] key = image.valuesOf(table.shardKey());
      long token = Tokens.of(group, key.length == 1 ? key[0] : key);
      image = new RowImage(image.columns(), image.values(), token);
    }
    return new EntityRow(
        position, image, BoundSql.of(vendor, kind.sqlFor(write), values, image.token()));
  }

  static List<RowImage> images(List<EntityRow> rows) {
    return rows.stream().map(EntityRow::image).toList();
  }
}
