package io.shardsmith.jooq;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.Param;
import org.jooq.TableField;
import org.jooq.impl.DSL;
import org.jooq.impl.QOM;

/** Writes the columns, values and functions that are allowed, and refuses every other. */
final class Operands {
  private final Output sql;

  Operands(Output sql) {
    this.sql = sql;
  }

  void write(Field<?> field) {
    write(field, field);
  }

  /** Writes a field that is compared with {@code peer}. */
  void write(Field<?> field, Field<?> peer) {
    sql.countPart();
    switch (field) {
      case Param<?> param -> sql.add(valueOf(param, peer));
      case TableField<?, ?> column when column.getTable() instanceof EntityTable table ->
          column(table, column);
      case QOM.Coerce<?> coerced -> sql.enclose("(", () -> write(coerced.$field(), peer));
      case QOM.Lower call -> call("lower(", List.of(call.$string()));
      case QOM.Upper call -> call("upper(", List.of(call.$string()));
      case QOM.CharLength call -> call("char_length(", List.of(call.$string()));
      case QOM.Abs<?> call -> call("abs(", List.of(call.$value()));
      case QOM.Neg<?> call -> call("-(", List.of(call.$arg1()));
      case QOM.Coalesce<?> call -> call("coalesce(", call.$arg1());
      case QOM.Nvl<?> call -> call("coalesce(", List.of(call.$value(), call.$defaultValue()));
      case QOM.Add<?> sum -> arithmetic(sum.$arg1(), " + ", sum.$arg2());
      case QOM.Sub<?> difference -> arithmetic(difference.$arg1(), " - ", difference.$arg2());
      case QOM.Mul<?> product -> arithmetic(product.$arg1(), " * ", product.$arg2());
      default -> throw sql.notAllowed(field);
    }
  }

  /** A value as it is stored, and as a column that it is compared with needs it bound. */
  StoredValue valueOf(Param<?> param, Field<?> peer) {
    StoredValue value =
        StoredValue.of(param)
            .orElseThrow(
                () -> sql.scope().refusal("no column holds a " + param.getType().getSimpleName()));
    return value.type() == SqlType.TEXT
        ? columnOf(peer).map(value::comparedWith).orElse(value)
        : value;
  }

  StoredValue nullFor(Field<?> peer) {
    return valueOf(DSL.val(null, peer.getDataType()), peer);
  }

  private void column(EntityTable table, Field<?> field) {
    String name = table.columnOf(field).orElseThrow(() -> sql.notAllowed(field)).name();
    String qualifier = sql.scope().nameOf(table);
    sql.note(qualifier + "." + name);
    sql.add(out -> {
      String quote = out.dialect() == Dialect.POSTGRESQL ? "\"" : "`";
      out.text(quoted(qualifier, quote) + "." + quoted(name, quote));
    });
  }

  private void call(String opening, List<? extends Field<?>> arguments) {
    sql.enclose(opening, () -> sql.<Field<?>>join(arguments, ", ", this::write));
  }

  /** Only of numbers: jOOQ adds a number to a date as days, and no two databases do. */
  private void arithmetic(Field<?> left, String operator, Field<?> right) {
    if (!left.getDataType().isNumeric() || !right.getDataType().isNumeric()) {
      throw sql.scope().refusal("a condition or sort can do arithmetic only on numbers");
    }
    sql.enclose("(", () -> sql.<Field<?>>join(List.of(left, right), operator, this::write));
  }

  private static String quoted(String name, String quote) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  static Optional<Column> columnOf(Field<?> field) {
    return field instanceof TableField<?, ?> column
            && column.getTable() instanceof EntityTable table
        ? table.columnOf(field)
        : Optional.empty();
  }
}
