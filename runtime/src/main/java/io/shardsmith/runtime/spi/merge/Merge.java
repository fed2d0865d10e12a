package io.shardsmith.runtime.spi.merge;

import io.shardsmith.runtime.spi.query.Sql;
import java.util.List;

/** How the rows of several nodes become the answer of one database. */
public sealed interface Merge {
  /**
   * Interleaves the nodes' sorted rows, and keeps a slice of them.
   *
   * @param sql without ORDER BY and LIMIT. Sort values that the mapper does not read come last.
   * @param width how many columns it has
   */
  record Ordered(Sql sql, int width, List<SortKey> keys, Slice slice) implements Merge {
    public Ordered sliced(Slice slice) {
      return new Ordered(sql, width, keys, slice);
    }
  }

  /**
   * Gathers rows, and has one node finish the query over them.
   *
   * @param sql splices the rows of each source, as a table
   */
  record Finished(Sql sql, List<Source> sources) implements Merge {}

  /**
   * A {@link Finished} merge that only sorts and slices its groups, whose first columns are the
   * result. Java can then often do without the last statement.
   */
  record Combined(Sql sql, Groups groups, List<SortKey> keys, Slice slice) implements Merge {
    public Combined sortedBy(SortKey... keys) {
      return new Combined(sql, groups, List.of(keys), slice);
    }

    public Combined sliced(Slice slice) {
      return new Combined(sql, groups, keys, slice);
    }
  }

  /**
   * Reads the rows on one side of a cursor.
   *
   * @param sql without ORDER BY and LIMIT. It splices any sources, and after them the condition
   *     that the cursor stands for. It runs on the route's nodes or, if it has sources, on one.
   * @param keys a total order
   */
  record Paged(Sql sql, List<PageKey> keys, List<Source> sources) implements Merge {
    public Paged over(Source... sources) {
      return new Paged(sql, keys, List.of(sources));
    }
  }

  /** Gathers parts of a query, each by its own route, for a merge that splices their rows. */
  record Staged(List<Source> steps, Merge last) implements Merge {}

  /**
   * An ordered or paged merge whose first keys are the caller's. Its statement splices their values
   * as its last columns.
   *
   * @param fields the position of the argument that is an array of {@link CallerKey}s
   * @param width how many columns the statement has before those
   * @param mayBeNull whether an outer join can make any column null
   */
  record CallerSorted(Merge own, int fields, int width, boolean mayBeNull) implements Merge {
    public CallerSorted overOuterJoin() {
      return new CallerSorted(own, fields, width, true);
    }
  }

  /** For a query that MariaDB evaluates in a way that needs a merge of its own. */
  record PerDialect(Merge usual, Merge mariadb) implements Merge {}

  static Ordered ordered(Sql sql, int width, SortKey... keys) {
    return new Ordered(sql, width, List.of(keys), Slice.ALL);
  }

  static Finished finished(Sql sql, Source... sources) {
    return new Finished(sql, List.of(sources));
  }

  static Combined combined(Sql sql, Groups groups) {
    return new Combined(sql, groups, List.of(), Slice.ALL);
  }

  static Paged paged(Sql sql, PageKey... keys) {
    return new Paged(sql, List.of(keys), List.of());
  }

  default Merge onMariaDb(Merge mariadb) {
    return new PerDialect(this, mariadb);
  }

  default CallerSorted sortedByCaller(int fields, int width) {
    return new CallerSorted(this, fields, width, false);
  }

  default Merge after(Source... steps) {
    return new Staged(List.of(steps), this);
  }

  /** Whether it is needed even when the call's route comes to one node. */
  default boolean alwaysRuns() {
    return this instanceof Staged;
  }
}
