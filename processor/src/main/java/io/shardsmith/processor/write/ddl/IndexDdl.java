package io.shardsmith.processor.write.ddl;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.MariaDbSizes;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.CreateIndexIncludeStep;
import org.jooq.Field;
import org.jooq.OrderField;

/**
 * The statements that create a local index in one dialect.
 *
 * <p>Only PostgreSQL has partial indexes. Elsewhere a plain one indexes every row, and a unique one
 * gains an invisible column that is null outside the condition, since nulls never collide. MariaDB
 * also cannot index a long value whole: a plain index takes a prefix, and a unique one a hash.
 */
final class IndexDdl {
  private final Table table;
  private final LocalIndex index;
  private final Dialect dialect;
  private final Jooq jooq;
  private final List<String> statements = new ArrayList<>();

  private IndexDdl(Table table, LocalIndex index, Dialect dialect) {
    this.table = table;
    this.index = index;
    this.dialect = dialect;
    this.jooq = Jooq.of(dialect);
  }

  static List<String> statements(Table table, LocalIndex index, Dialect dialect) {
    return new IndexDdl(table, index, dialect).render();
  }

  private List<String> render() {
    Map<Column, Integer> tooLong =
        dialect == Dialect.MARIADB ? new MariaDbLayout(table).tooLongFor(index) : Map.of();
    List<OrderField<?>> parts = new ArrayList<>();
    for (LocalIndex.Part part : index.parts()) {
      Integer bytes = tooLong.get(part.column());
      Field<Object> field = bytes == null ? jooq.field(part.column()) : shortened(part, bytes);
      parts.add(part.descending() ? field.desc() : field);
    }
    Optional<String> where = index.where().map(sql -> Fragments.requoted(sql, table, dialect));
    if (where.isPresent() && index.unique() && dialect != Dialect.POSTGRESQL) {
      parts.add(invisibleColumn("boolean", "case when (" + where.get() + ") then true end"));
    }
    statements.add(
        jooq.render(dsl -> {
          CreateIndexIncludeStep create =
              (index.unique()
                      ? dsl.createUniqueIndexIfNotExists(jooq.name(index.name()))
                      : dsl.createIndexIfNotExists(jooq.name(index.name())))
                  .on(jooq.table(table.name()), parts);
          return where.isPresent() && dialect == Dialect.POSTGRESQL
              ? create.where(Jooq.condition(where.get()))
              : create;
        }));
    return statements;
  }

  private Field<Object> shortened(LocalIndex.Part part, int bytes) {
    Column column = part.column();
    String name = dialect.quote(column.name());
    if (!index.unique()) {
      return Jooq.verbatim(name + "(" + bytes / MariaDbSizes.unit(column) + ")");
    }
    // Texts have equal weights exactly when their collation holds them equal. Trailing spaces are
    // dropped only if that collation ignores them.
    String compared =
        column.type() == SqlType.BINARY || column.byteCompared()
            ? name
            : "weight_string(if(%1$s = rtrim(%1$s), rtrim(%1$s), %1$s))".formatted(name);
    return invisibleColumn("binary(32)", "unhex(sha2(" + compared + ", 256))");
  }

  private Field<Object> invisibleColumn(String type, String expression) {
    String name = Table.RESERVED_PREFIX + index.name() + "_" + (statements.size() + 1);
    String definition =
        dialect == Dialect.MARIADB
            ? type + " generated always as (" + expression + ") stored invisible"
            : type + " invisible generated always as (" + expression + ")";
    statements.add(
        jooq.render(dsl ->
            dsl.alterTable(jooq.table(table.name()))
                .addColumnIfNotExists(jooq.name(name), jooq.type(definition))));
    return Jooq.verbatim(dialect.quote(name));
  }
}
