package io.shardsmith.processor.write.ddl;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jooq.Constraint;
import org.jooq.CreateTableElementListStep;
import org.jooq.DataType;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The statements that create a table and its foreign keys in one dialect. */
final class TableDdl {
  private final Table table;
  private final Dialect dialect;
  private final Jooq jooq;

  TableDdl(Table table, Dialect dialect) {
    this.table = table;
    this.dialect = dialect;
    this.jooq = Jooq.of(dialect);
  }

  /**
   * Renders the {@code create table}.
   *
   * @param foreignKeys those whose targets exist by then
   */
  String create(List<ForeignKey> foreignKeys) {
    Optional<MariaDbLayout> layout =
        dialect == Dialect.MARIADB ? Optional.of(new MariaDbLayout(table)) : Optional.empty();
    List<Constraint> constraints = new ArrayList<>();
    constraints.add(DSL.primaryKey(array(table.primaryKey())));
    foreignKeys.forEach(key -> constraints.add(constraint(key)));
    for (Column column : table.columns()) {
      layout
          .flatMap(rows -> rows.lengthCheck(column))
          .ifPresent(check -> constraints.add(DSL.check(Jooq.condition(check))));
    }
    return jooq.render(dsl -> {
      CreateTableElementListStep create = dsl.createTableIfNotExists(jooq.table(table.name()));
      for (Column column : table.withToken(table.columns())) {
        String type =
            layout
                .map(rows -> rows.typeOf(column))
                .orElseGet(() -> ColumnTypes.of(column, dialect));
        create = create.column(jooq.name(column.name()), definition(column, type));
      }
      create = create.constraints(constraints);
      return layout.isPresent() ? create.storage("engine = InnoDB row_format = dynamic") : create;
    });
  }

  String add(ForeignKey key) {
    return jooq.render(dsl -> dsl.alterTable(jooq.table(table.name())).add(constraint(key)));
  }

  /** A nullable column says nothing, since MariaDB refuses {@code null} on a generated one. */
  private DataType<Object> definition(Column column, String type) {
    DataType<Object> typed = column.nullable() ? jooq.type(type) : jooq.type(type).notNull();
    return column
        .defaultValue()
        .map(sql ->
            typed.defaultValue(Jooq.verbatim("(" + Fragments.requoted(sql, table, dialect) + ")")))
        .orElse(typed);
  }

  private Constraint constraint(ForeignKey key) {
    return DSL.constraint(jooq.name(key.name()))
        .foreignKey(array(key.columns()))
        .references(jooq.table(key.target()), array(key.targetColumns()));
  }

  private Field<?>[] array(List<Column> columns) {
    return jooq.fields(columns).toArray(Field<?>[]::new);
  }
}
