package io.shardsmith.jooq;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.query.Fragment;
import java.util.Collection;
import java.util.List;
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
    List<SortField<?>> present =
        fields.stream()
            .<SortField<?>>map(this::sortField)
            .filter(field -> field.$field().getClass() != DSL.noField().getClass())
            .toList();
    if (!present.isEmpty()) {
      sql.text(before);
      sql.<SortField<?>>join(present, ", ", this::write);
      sql.text(after);
    }
  }

  private SortField<?> sortField(OrderField<?> field) {
    return switch (field) {
      case SortField<?> sorted -> sorted;
      case Field<?> plain -> plain.asc();
      case null, default -> throw sql.notAllowed(field);
    };
  }

  private void write(SortField<?> field) {
    // A database could take a number here for the position of a column.
    if (field.$field() instanceof Param<?> || field.$field() instanceof QOM.Coerce<?>) {
      throw sql.notAllowed(field.$field());
    }
    sql.countPart();
    var key = new Output(sql.scope());
    new Operands(key).write(field.$field());
    Fragment operand = key.toFragment();
    QOM.NullOrdering nulls = field.$nullOrdering();
    boolean first = nulls == QOM.NullOrdering.NULLS_FIRST;
    if (nulls != null) {
      sql.add(out -> {
        if (out.dialect() == Dialect.MARIADB) {
          operand.writeTo(out);
          out.text(first ? " is not null, " : " is null, ");
        }
      });
    }
    sql.add(operand);
    sql.text(field.$sortOrder() == SortOrder.DESC ? " desc" : "");
    if (nulls != null) {
      sql.text(first ? " nulls first" : " nulls last", "");
    }
  }
}
