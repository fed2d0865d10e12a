package io.shardsmith.processor.write.ddl;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Table;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adapts the SQL that users write inside annotations, such as the condition of an index. */
public final class Fragments {
  private static final Pattern QUOTED = Pattern.compile("'[^']*+'|\"([^\"]*+)\"|`([^`]*+)`");

  private Fragments() {}

  /**
   * Whether MariaDB's {@code sql_mode} decides what a default or a condition of the table means.
   */
  public static boolean dependOnSqlMode(Table table) {
    return Stream.concat(
            table.columns().stream().map(Column::defaultValue),
            table.localIndexes().stream().map(LocalIndex::where))
        .flatMap(Optional::stream)
        .map(sql -> requoted(sql, table, Dialect.MARIADB))
        .anyMatch(sql -> sql.contains("\\") || hasOperatorOrQuote(sql));
  }

  /** The SQL, with each quoted name of a column in the dialect's own quotes. */
  static String requoted(String sql, Table table, Dialect dialect) {
    return QUOTED
        .matcher(sql)
        .replaceAll(quoted ->
            Matcher.quoteReplacement(
                Optional.ofNullable(quoted.group(1) != null ? quoted.group(1) : quoted.group(2))
                    .flatMap(table::column)
                    .map(column -> dialect.quote(column.name()))
                    .orElse(quoted.group())));
  }

  private static boolean hasOperatorOrQuote(String sql) {
    String withoutLiterals = sql.replaceAll("'[^']*+'", "");
    return withoutLiterals.contains("||") || withoutLiterals.contains("\"");
  }
}
