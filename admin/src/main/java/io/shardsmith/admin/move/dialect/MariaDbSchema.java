package io.shardsmith.admin.move.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.access.LiveColumn;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Asks MariaDB for the statements that created its schema. */
final class MariaDbSchema {
  private MariaDbSchema() {}

  static List<Definition> read(Session session) {
    String objects =
        """
        select if(table_type = 'SEQUENCE', 0, 1) as phase, if(table_type = 'SEQUENCE', 'sequence', 'table'),
          table_name as name, table_name from information_schema.tables
        where table_schema = database() and table_type in ('BASE TABLE', 'SYSTEM VERSIONED', 'SEQUENCE')
        union all
        select 2, lower(routine_type), routine_name, '' from information_schema.routines
        where routine_schema = database()
        union all
        select 3, 'view', table_name, '' from information_schema.views where table_schema = database()
        union all
        select 3 + action_order, 'trigger', trigger_name, event_object_table from information_schema.triggers
        where trigger_schema = database()
        order by phase, name\
        """;
    record Listed(String kind, String name, String table) {}
    List<Listed> listed =
        session.list(
            BoundSql.system(objects),
            row -> new Listed(row.getString(2), row.getString(3), row.getString(4)));
    var definitions = new ArrayList<Definition>();
    var views = new LinkedHashMap<String, Definition>();
    for (Listed it : listed) {
      String name = LiveColumn.quote(Dialect.MARIADB, it.name);
      var definition = new Definition(it.table, showCreate(session, it.kind, name));
      if (it.kind.equals("view")) {
        views.put(name, definition);
      } else {
        definitions.add(definition);
      }
    }
    // A view comes after those that it names.
    while (!views.isEmpty()) {
      String next =
          views.keySet().stream()
              .filter(one ->
                  views.keySet().stream()
                      .noneMatch(other ->
                          !other.equals(one)
                              && requireNonNull(views.get(one)).ddl().contains(other)))
              .findFirst()
              .orElse(views.firstEntry().getKey());
      definitions.add(views.remove(next));
    }
    return definitions;
  }

  /**
   * A stored program is read, and later run, in the mode in which it was written. Its text is in
   * hexadecimal, so a comment names it for those who pick definitions.
   */
  private static String showCreate(Session session, String kind, String name) {
    boolean program = !List.of("table", "view", "sequence").contains(kind);
    return session
        .list(
            BoundSql.system("set statement sql_mode = '' for show create " + kind + " " + name),
            row -> {
              String ddl =
                  row.getString(program ? 3 : 2)
                      .replaceFirst("(?m)(?<=^\\) ENGINE=\\w{1,20}) AUTO_INCREMENT=\\d+", "")
                      .replaceFirst("\\A(CREATE(?: ALGORITHM=\\w+)?) DEFINER=\\S+", "$1");
              return program
                  ? "/* %s */ set statement sql_mode = '%s' for execute immediate %s"
                      .formatted(
                          name.replaceAll("\\W", ""),
                          row.getString(2),
                          MariaDbRows.text(ddl.getBytes(UTF_8)))
                  : ddl;
            })
        .getFirst();
  }
}
