package io.shardsmith.processor.plan;

import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Statement;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Marks each use of a sharded table, as in {@code from {owned orders o}}. During a move a node also
 * holds rows that are not its own, and the runtime then puts a filter where each mark is.
 */
final class OwnedMarks {
  private static final Pattern OPENING = Pattern.compile("\\{(?:and |where )?owned ");

  private OwnedMarks() {}

  /** All of one key's rows have the same owner, so a statement for one key needs no filter. */
  static boolean areNeededFor(Route route) {
    return !(route instanceof Route.Key || route instanceof Route.Any);
  }

  /** Marks the tables that a statement reads. A write's own table is marked in its WHERE. */
  static void apply(ResolvedSql sql, Renderer renderer) {
    Optional<Source> target =
        sql.statement() instanceof Statement.Write write
            ? Optional.of(sql.source(write.target()))
            : Optional.empty();
    for (Source source : sql.sources()) {
      if (source.isShardedTable()
          && source.item() instanceof FromItem.TableRef use
          && target.filter(source::equals).isEmpty()) {
        renderer.respell(use.span(), dialect -> "{owned " + useOf(source, dialect) + "}");
      }
    }
  }

  /** The end of a write's WHERE, or all of it. */
  static String condition(String keyword, Source target, Dialect dialect) {
    return "{" + keyword + " owned " + Edits.name(target.name(), dialect) + "}";
  }

  /** The runtime would take such text for a mark, even inside a string. */
  static void requireNoneIn(String sql) {
    Matcher mark = OPENING.matcher(sql);
    if (mark.find()) {
      throw new Refusal(
          Finding.error(Tag.UNSUPPORTED_SQL, "the text `" + mark.group() + "` is reserved")
              .at(sql, new Span(mark.start(), mark.end()))
              .withHelp("pass it as a parameter"));
    }
  }

  private static String useOf(Source source, Dialect dialect) {
    Table table = source.table().orElseThrow();
    String stored =
        EntryTables.indexBehind(table).isPresent() ? table.group().orElseThrow() : table.name();
    return Edits.name(stored, dialect)
        + (stored.equals(source.name()) ? "" : " " + Edits.name(source.name(), dialect));
  }
}
