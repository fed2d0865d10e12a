package io.shardsmith.admin.move.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.vendor.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement that creates part of a node's live schema. The same object gives the same statement
 * on every node, so what one node lacks is a difference of two lists.
 *
 * @param table the table that it is part of, in lower case; empty if none
 */
public record Definition(String table, String ddl) {
  private static final Pattern H2_TABLE =
      Pattern.compile("(?:TABLE| ON) \"[^\"]+\"\\.\"([^\"]+)\"");
  private static final Pattern H2_ELSEWHERE = Pattern.compile("--|CREATE (USER|ROLE)|GRANT ");

  /** What depends on the node, and not on the schema. */
  private static final Pattern H2_INCIDENTAL =
      Pattern.compile(
          "(?<=\\ACREATE )(MEMORY|CACHED) |(?<= ADD )CONSTRAINT \"[^\"]+\"\\.\"CONSTRAINT_\\w+\" | RESTART WITH \\d+");

  public Definition {
    table = table.toLowerCase(Locale.ROOT);
  }

  /** In an order in which they can be run. */
  public static List<Definition> readAll(Session session) {
    return switch (session.vendor().dialect()) {
      case POSTGRESQL -> ofPostgreSql(session);
      case MARIADB -> MariaDbSchema.read(session);
      case H2 -> ofH2(session);
    };
  }

  /** Tables may name each other before they exist. On PostgreSQL it is all or nothing. */
  public static void runAll(Session session, List<Definition> definitions) {
    session.begin();
    session
        .transaction()
        .set(
            switch (session.vendor().dialect()) {
              case POSTGRESQL -> new Setting("set local check_function_bodies = off", null);
              case MARIADB ->
                  new Setting(
                      "set @shardsmith_mode = @@sql_mode, foreign_key_checks = 0, sql_mode = ''",
                      "set foreign_key_checks = 1, sql_mode = @shardsmith_mode");
              case H2 -> null;
            });
    definitions.forEach(definition -> session.execute(definition.ddl));
    session.commit();
  }

  private static List<Definition> ofPostgreSql(Session session) {
    try (InputStream query = Definition.class.getResourceAsStream("postgresql-schema.sql")) {
      return session.list(
          BoundSql.system(new String(query.readAllBytes(), UTF_8)),
          row -> new Definition(row.getString(1), row.getString(2)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Definition> ofH2(Session session) {
    return session
        .list(
            BoundSql.system("script nodata nopasswords nosettings noversion"),
            row -> row.getString(1))
        .stream()
        .filter(ddl -> !H2_ELSEWHERE.matcher(ddl).lookingAt())
        // The script may have a view before its table, which would leave it invalid.
        .sorted(Comparator.comparing(ddl -> ddl.startsWith("CREATE FORCE VIEW")))
        .map(ddl -> {
          Matcher table = H2_TABLE.matcher(ddl);
          return new Definition(
              table.find() ? table.group(1) : "", H2_INCIDENTAL.matcher(ddl).replaceAll(""));
        })
        .toList();
  }
}
