package io.shardsmith.admin.move.dialect;

import static java.util.stream.Collectors.toSet;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * One column of a foreign key. Tables are named in lower case.
 *
 * @param key the constraint's name
 */
public record Reference(String key, String table, String column, boolean nullable, String target) {
  /** Those of all of the node's tables. */
  public static List<Reference> readAll(Session session) {
    return session.list(
        BoundSql.system(query(session.vendor().dialect())),
        row ->
            new Reference(
                row.getString(1),
                row.getString(2).toLowerCase(Locale.ROOT),
                row.getString(3),
                row.getBoolean(4),
                row.getString(5).toLowerCase(Locale.ROOT)));
  }

  /** Puts first the tables that others need. Where they need each other, null breaks the circle. */
  public static List<LiveTable> targetsFirst(List<LiveTable> tables, List<Reference> references) {
    var left = new ArrayList<>(tables);
    var sorted = new ArrayList<LiveTable>();
    while (!left.isEmpty()) {
      Set<String> missing = left.stream().map(LiveTable::id).collect(toSet());
      List<Reference> open =
          references.stream()
              .filter(it -> missing.contains(it.target) && !it.table.equals(it.target))
              .toList();
      List<Reference> binding =
          open.stream()
              .filter(it ->
                  open.stream().noneMatch(other -> other.key.equals(it.key) && other.nullable))
              .toList();
      LiveTable next =
          firstFreeOf(open, left).or(() -> firstFreeOf(binding, left)).orElse(left.getFirst());
      left.remove(next);
      sorted.add(next);
    }
    return sorted;
  }

  private static Optional<LiveTable> firstFreeOf(
      List<Reference> references, List<LiveTable> tables) {
    return tables.stream()
        .filter(table -> references.stream().noneMatch(it -> it.table.equals(table.id())))
        .findFirst();
  }

  private static String query(Dialect dialect) {
    return switch (dialect) {
      case POSTGRESQL ->
          """
          select k.conname, c.relname, a.attname, not a.attnotnull, t.relname
          from pg_constraint k
          join pg_class c on c.oid = k.conrelid
          join pg_class t on t.oid = k.confrelid
          join pg_attribute a on a.attrelid = c.oid and a.attnum = any (k.conkey)
          where k.contype = 'f' and k.conparentid = 0
            and t.relnamespace = (select oid from pg_namespace where nspname = current_schema())\
          """;
      case MARIADB ->
          """
          select constraint_name, table_name, column_name, true, referenced_table_name
          from information_schema.key_column_usage
          where table_schema = database() and referenced_table_name is not null\
          """;
      case H2 ->
          """
          select k.constraint_name, k.table_name, k.column_name, c.is_nullable = 'YES', t.table_name
          from information_schema.referential_constraints r
          join information_schema.key_column_usage k
            on k.constraint_schema = r.constraint_schema and k.constraint_name = r.constraint_name
          join information_schema.table_constraints t
            on t.constraint_schema = r.unique_constraint_schema and t.constraint_name = r.unique_constraint_name
          join information_schema.columns c
            on c.table_schema = k.table_schema and c.table_name = k.table_name and c.column_name = k.column_name
          where t.table_schema = current_schema\
          """;
    };
  }
}
