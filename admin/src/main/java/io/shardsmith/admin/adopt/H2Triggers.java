package io.shardsmith.admin.adopt;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.adopt.PlainTable.Reference;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * H2's triggers are Java, which the server compiles. So it needs a JDK, and none of our classes.
 */
final class H2Triggers extends Triggers {
  H2Triggers(PlainSql sql) {
    super(sql);
  }

  @Override
  List<String> inherit(Reference source, Map<String, String> columns) {
    String moved =
        source.columns().stream()
            .map("!same(before, after, \"%s\")"::formatted)
            .collect(joining(" || "));
    var body = new StringBuilder();
    columns.forEach((column, targetColumn) ->
        body.append(
            """
            if (after.getObject("%1$s") == null
                || ((before == null || (same(before, after, "%1$s") && (%2$s)))
                    && !holds(connection, "@shardsmith_writer = 1"))) {
              try (var find = prepare(connection, "%3$s", after, %4$s); var found = find.executeQuery()) {
                if (found.next()) after.updateObject("%1$s", found.getObject(1));
              }
            }
            """
                .formatted(
                    column,
                    moved,
                    lookUp(source, targetColumn, _ -> "?"),
                    texts(source.columns()))));
    return List.of(
        trigger(INHERIT, "before insert, update", source.table(), "for each row", body.toString()));
  }

  @Override
  List<String> capture(String log, String table, List<String> columns) {
    String body =
        """
        for (ResultSet row : new ResultSet[] {before, after}) {
          if (row != null && !holds(connection, "@shardsmith_writer = 1")) {
            try (var insert = prepare(connection, "insert into %s (%s) values (%s)", row, %s)) {
              insert.execute();
            }
          }
        }
        """
            .formatted(
                sql.name(log),
                sql.names(columns),
                String.join(", ", Collections.nCopies(columns.size(), "?")),
                texts(columns));
    return List.of(
        "grant insert on " + sql.name(log) + " to public",
        trigger(CAPTURE, "after insert, update, delete", table, "for each row", body));
  }

  @Override
  List<String> fence(String table) {
    String body =
        """
        if (!holds(connection, "@shardsmith_writer = 1 or @shardsmith_mover = 1 or @shardsmith_manual")) {
          throw new SQLException("%s", "42000");
        }
        """
            .formatted(REFUSAL);
    return List.of(trigger(FENCE, "before insert, update, delete", table, "", body));
  }

  @Override
  String routineDropsQuery() {
    return "select distinct 'drop alias ' || routine_name from information_schema.routines"
        + " where routine_schema = current_schema and locate(?, lower(routine_name)) = 1";
  }

  private static String texts(List<String> columns) {
    return columns.stream().map("\"%s\""::formatted).collect(joining(", "));
  }

  private String trigger(String kind, String events, String table, String each, String body) {
    return """
    create trigger if not exists %s %s on %s %s as $$
    org.h2.api.Trigger create() {
      return new org.h2.tools.TriggerAdapter() {
        public void fire(Connection connection, ResultSet before, ResultSet after) throws SQLException {
    %s    }
      };
    }
    static boolean same(ResultSet one, ResultSet other, String column) throws SQLException {
      return Objects.deepEquals(one.getObject(column), other.getObject(column));
    }
    static boolean holds(Connection connection, String condition) throws SQLException {
      try (var ask = connection.prepareStatement("select " + condition); var answer = ask.executeQuery()) {
        return answer.next() && answer.getBoolean(1);
      }
    }
    static PreparedStatement prepare(Connection connection, String sql, ResultSet row, String... columns)
        throws SQLException {
      var statement = connection.prepareStatement(sql);
      for (int i = 0; i < columns.length; i++) {
        statement.setObject(i + 1, row.getObject(columns[i]));
      }
      return statement;
    }
    $$\
    """
        .formatted(Names.of(kind, table), events, sql.name(table), each, body.indent(6));
  }
}
