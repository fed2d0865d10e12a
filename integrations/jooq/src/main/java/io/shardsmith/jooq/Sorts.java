package io.shardsmith.jooq;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.merge.CallerKey;
import io.shardsmith.runtime.spi.merge.SortKey.Nulls;
import io.shardsmith.runtime.spi.schema.Column;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.OrderField;
import org.jooq.Param;
import org.jooq.SortField;
import org.jooq.SortOrder;
import org.jooq.impl.DSL;
import org.jooq.impl.QOM;

/** Writes sort fields. */
final class Sorts {
  private final Output sql;

  Sorts(Output sql) {
    this.sql = sql;
  }

  void write(String before, String after, Collection<? extends OrderField<?>> fields) {
    List<CallerKey> keys = List.of(describe(fields));
    if (!keys.isEmpty()) {
      sql.text(before);
      sql.join(keys, ", ", this::write);
      sql.text(after);
    }
  }

  CallerKey[] describe(Collection<? extends OrderField<?>> fields) {
    return fields.stream()
        .<SortField<?>>map(this::sortField)
        .filter(field -> field.$field().getClass() != DSL.noField().getClass())
        .map(this::describe)
        .toArray(CallerKey[]::new);
  }

  private SortField<?> sortField(OrderField<?> field) {
    return switch (field) {
      case SortField<?> sorted -> sorted;
      case Field<?> plain -> plain.asc();
      case null, default -> throw sql.notAllowed(field);
    };
  }

  private CallerKey describe(SortField<?> field) {
    // A database could take a number here for the position of a column.
    if (field.$field() instanceof Param<?> || field.$field() instanceof QOM.Coerce<?>) {
      throw sql.notAllowed(field.$field());
    }
    sql.countPart();
    var value = new Output(sql.scope());
    new Operands(value).write(field.$field());
    Nulls nulls =
        switch (field.$nullOrdering()) {
          case null -> Nulls.DEFAULT;
          case NULLS_FIRST -> Nulls.FIRST;
          case NULLS_LAST -> Nulls.LAST;
        };
    boolean descending = field.$sortOrder() == SortOrder.DESC;
    Optional<Column> column = Operands.columnOf(field.$field());
    Class<?> stored = field.$field().getDataType().getConverter().fromType();
    boolean mayBeLong =
        (stored == String.class || stored == byte[].class)
            && column.map(Sorts::mayBeLong).orElse(true);
    return new CallerKey(
        value.toFragment(),
        value.outline() + descending + nulls,
        descending,
        nulls,
        column.map(Column::nullable).orElse(true),
        mayBeLong);
  }

  private static boolean mayBeLong(Column column) {
    return !column.vendorTyped() && (column.length() == 0 || column.length() > CallerKey.SHORT);
  }

  private void write(CallerKey key) {
    boolean first = key.nulls() == Nulls.FIRST;
    if (key.nulls() != Nulls.DEFAULT) {
      sql.add(out -> {
        if (out.dialect() == Dialect.MARIADB) {
          key.value().writeTo(out);
          out.text(first ? " is not null, " : " is null, ");
        }
      });
    }
    sql.add(key.value());
    sql.text(key.descending() ? " desc" : "");
    if (key.nulls() != Nulls.DEFAULT) {
      sql.text(first ? " nulls first" : " nulls last", "");
    }
  }
}
