package io.shardsmith.tests.catalogue;

import io.shardsmith.tests.Engine;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What a database says of its own functions and words, as lines of a trait and a name. */
record Catalogue(Connection connection) {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*");
  private static final Pattern CALL_IN_HELP =
      Pattern.compile("(?:^|[{|]|@[ch]2?@)\\s*([A-Z][A-Z0-9_]+)(?=\\s*[(|}\\[]|$)");

  /** Leaves out the functions that only the server itself can call. */
  private static final String POSTGRESQL =
      """
      with callable as (
        select * from pg_proc
        where pronamespace = 'pg_catalog'::regnamespace
          and not (proargtypes::oid[] || prorettype) && array[
            'internal', 'cstring', 'trigger', 'event_trigger', 'language_handler']::regtype[]::oid[])
      select 'function', proname from callable
      union select 'aggregate', proname from callable where prokind = 'a'
      union select 'set', proname from callable where proretset
      union select 'volatile', proname from callable where provolatile = 'v'
      union select 'reserved', word from pg_get_keywords() where catcode in ('R', 'T')\
      """;

  Set<String> entries(Engine engine) throws SQLException {
    var entries = new TreeSet<String>();
    switch (engine) {
      case POSTGRESQL -> rows(POSTGRESQL).forEach(row -> add(entries, row.get(0), row.get(1)));
      case MARIADB -> mariadb(entries);
      case H2 -> h2(entries);
    }
    return entries;
  }

  private void mariadb(Set<String> entries) throws SQLException {
    for (List<String> row : rows("select function from information_schema.sql_functions")) {
      String name = row.getFirst();
      add(entries, "function", name);
      // Only an aggregate makes a row out of none.
      for (String arguments : List.of("(x)", "(x, x)")) {
        if (givesRow(
            "select " + name + arguments + " from seq_1_to_2, (select 1 x) t where false")) {
          add(entries, "aggregate", name);
        }
      }
    }
    for (List<String> row : rows("select word from information_schema.keywords")) {
      String word = row.getFirst();
      if (!givesRow("select 1 from (select 7 `%1$s`) %1$s where %1$s = 7".formatted(word))) {
        add(entries, "reserved", word);
      } else if (givesRow("select " + word + "(x) from (select 1 x) t where false")) {
        add(entries, "function", word);
        add(entries, "aggregate", word);
      }
    }
  }

  /** H2's catalogue of functions is its help table. */
  private void h2(Set<String> entries) throws SQLException {
    for (List<String> row : rows("help")) {
      String section = row.get(0);
      if (!section.contains("Functions")) {
        continue;
      }
      var names = new ArrayList<>(List.of(row.get(1)));
      String syntax = row.get(2).strip();
      CALL_IN_HELP
          .matcher(syntax.substring(0, syntax.indexOf('(') + 1))
          .results()
          .forEach(match -> names.add(match.group(1)));
      for (String name : names) {
        add(entries, "function", name);
        if (section.startsWith("Aggregate")) {
          add(entries, "aggregate", name.replace(" aggregate", ""));
        }
      }
    }
    for (List<String> row : rows("help")) {
      for (String word : Pattern.compile("[^A-Z_]+").splitAsStream(row.get(2)).toList()) {
        if (org.h2.util.ParserUtil.isKeyword(word.isEmpty() ? "X" : word, false)) {
          add(entries, "reserved", word);
        }
      }
    }
    for (String word : connection.getMetaData().getSQLKeywords().split(",", -1)) {
      add(entries, "reserved", word);
    }
  }

  private static void add(Set<String> entries, String trait, String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    if (NAME.matcher(folded).matches()) {
      entries.add(trait + " " + folded);
    }
  }

  private boolean givesRow(String sql) {
    try {
      return !rows(sql).isEmpty();
    } catch (SQLException refused) {
      return false;
    }
  }

  private List<List<String>> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      var rows = new ArrayList<List<String>>();
      while (result.next()) {
        var row = new ArrayList<String>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row);
      }
      return rows;
    }
  }
}
