package io.shardsmith.jooq;

import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.Converter;
import org.jooq.DataType;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.TableField;
import org.jooq.impl.DSL;
import org.jooq.impl.DefaultDataType;
import org.jooq.impl.TableImpl;
import org.jspecify.annotations.Nullable;

/** The base of the generated table classes. */
@SuppressWarnings("serial") // jOOQ's types are serializable, but these are never sent anywhere.
public abstract class EntityTable extends TableImpl<Record> {
  private final Table table;
  private final IdentityHashMap<Field<?>, Column> columns = new IdentityHashMap<>();

  /** The table under its own name, or under an alias of {@code aliased}. */
  protected EntityTable(Table table, Name name, @Nullable EntityTable aliased) {
    super(name, null, aliased);
    this.table = table;
  }

  /** A column whose values are stored as they are. */
  protected final <T> TableField<Record, T> column(Column column, Class<T> stored) {
    return add(column, DefaultDataType.getDataType(SQLDialect.DEFAULT, stored));
  }

  /** A column whose values, of the class {@code type}, are converted. */
  protected final <S, T> TableField<Record, T> column(
      Column column,
      Class<S> stored,
      Class<? super T> type,
      Function<S, T> fromStored,
      Function<T, S> toStored) {
    @SuppressWarnings("unchecked") // A generic type has only a raw class.
    Class<T> exact = (Class<T>) type;
    Converter<S, T> converter = Converter.ofNullable(stored, exact, fromStored, toStored);
    return add(
        column,
        DefaultDataType.getDataType(SQLDialect.DEFAULT, stored).asConvertedDataType(converter));
  }

  Table table() {
    return table;
  }

  boolean hasAlias() {
    return aliased();
  }

  Optional<Column> columnOf(Field<?> field) {
    return Optional.ofNullable(columns.get(field));
  }

  private <T> TableField<Record, T> add(Column column, DataType<T> type) {
    TableField<Record, T> field = createField(DSL.name(column.name()), type);
    columns.put(field, column);
    return field;
  }
}
