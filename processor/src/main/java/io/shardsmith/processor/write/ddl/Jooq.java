package io.shardsmith.processor.write.ddl;

import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.DataType;
import org.jooq.Field;
import org.jooq.Log;
import org.jooq.Name;
import org.jooq.Query;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.jooq.impl.DefaultDataType;
import org.jooq.tools.JooqLogger;

/**
 * jOOQ for one dialect. Names and users' SQL reach it as unquoted names, which it copies as they
 * are: its own quoting would make H2's names case-sensitive, and its templates would read {@code ?}
 * and braces.
 */
final class Jooq {
  static {
    // Keeps jOOQ's banner and tips out of users' build logs.
    JooqLogger.globalThreshold(Log.Level.WARN);
  }

  private static final Map<Dialect, Jooq> INSTANCES =
      Map.of(
          Dialect.POSTGRESQL, new Jooq(Dialect.POSTGRESQL, SQLDialect.POSTGRES),
          Dialect.MARIADB, new Jooq(Dialect.MARIADB, SQLDialect.MARIADB),
          Dialect.H2, new Jooq(Dialect.H2, SQLDialect.H2));

  private final Dialect dialect;
  private final DSLContext dsl;
  private final Map<String, DataType<Object>> types = new ConcurrentHashMap<>();

  private Jooq(Dialect dialect, SQLDialect rendering) {
    this.dialect = dialect;
    this.dsl = DSL.using(rendering);
  }

  static Jooq of(Dialect dialect) {
    return requireNonNull(INSTANCES.get(dialect));
  }

  static Field<Object> verbatim(String sql) {
    return DSL.field(DSL.unquotedName(sql));
  }

  static Condition condition(String sql) {
    return DSL.condition(DSL.field(DSL.unquotedName("(" + sql + ")"), Boolean.class));
  }

  String render(Function<DSLContext, Query> statement) {
    return statement.apply(dsl).getSQL();
  }

  DataType<Object> type(String sql) {
    return types.computeIfAbsent(sql, _ -> new DefaultDataType<>(null, Object.class, sql));
  }

  Name name(String name) {
    return DSL.unquotedName(dialect.quote(name));
  }

  org.jooq.Table<org.jooq.Record> table(String name) {
    return DSL.table(name(name));
  }

  Field<Object> field(Column column) {
    return DSL.field(name(column.name()));
  }

  List<Field<Object>> fields(List<Column> columns) {
    return columns.stream().map(this::field).toList();
  }
}
