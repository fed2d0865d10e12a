package io.shardsmith.processor.plan.merge;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.plan.Template;
import java.util.List;

/**
 * How the rows of several nodes become the answer of one database. Each variant is the runtime's
 * {@code Merge} of the same name.
 */
public sealed interface MergePlan {
  /** Interleaves the nodes' rows. The statement has no ORDER BY or LIMIT. */
  record Ordered(Template sql, int width, List<SortKey> keys, Slice slice) implements MergePlan {}

  /** Runs a statement on one node, over gathered rows. */
  record Finished(Template sql, List<Gathering> sources) implements MergePlan {}

  /** A finished merge that only sorts and slices its groups, which Java can often do itself. */
  record Combined(Template sql, Gathering.Groups groups, List<SortKey> keys, Slice slice)
      implements MergePlan {}

  /** Reads the rows past a cursor, on the nodes or else over gathered rows. */
  record Paged(Template sql, List<PageKey> keys, List<Gathering> sources) implements MergePlan {}

  /** Gathers parts of the query, each by its own route, for a merge that splices their rows. */
  record Staged(List<Gathering> steps, MergePlan last) implements MergePlan {}

  /**
   * An ordered or paged merge whose statement has {@code width} columns before the caller's keys.
   */
  record CallerSorted(MergePlan own, int width, boolean outerJoin) implements MergePlan {}

  record PerDialect(MergePlan usual, MergePlan mariadb) implements MergePlan {}

  /** A term of a page's order, and its value as a condition can name it. */
  record PageKey(SortKey order, Template expression, boolean nullable) {}

  /** Whether it can visit nodes that the call's own route does not name. */
  default boolean hasOtherRoutes() {
    List<Gathering> parts =
        switch (this) {
          case Staged(var steps, _) -> steps;
          case Paged(_, _, var sources) -> sources;
          default -> List.of();
        };
    return parts.stream()
        .anyMatch(part ->
            part.route().isPresent()
                || (part instanceof Gathering.Step step && step.lookup().isPresent()));
  }

  /** The merge in a few words, for Javadoc and the routing report. */
  default String describe() {
    return switch (this) {
      case Ordered(_, _, var keys, var slice) ->
          (keys.isEmpty() ? "concatenate" : "merge in order") + describe(slice);
      case Combined(_, _, var keys, var slice) ->
          "combine groups" + (keys.isEmpty() ? "" : ", sort") + describe(slice);
      case Finished(_, var sources) -> describe(sources) + "finish on one node";
      case Paged(_, _, var sources) -> describe(sources) + "page by cursor";
      case CallerSorted(var own, _, _) -> "sort as the caller asks, " + own.describe();
      case Staged(var steps, var last) -> describe(steps) + last.describe();
      case PerDialect(var usual, var mariadb) ->
          usual.describe() + " (on MariaDB: " + mariadb.describe() + ")";
    };
  }

  private static String describe(Slice slice) {
    return slice.equals(Slice.ALL) ? "" : ", slice";
  }

  private static String describe(List<? extends Gathering> sources) {
    return sources.stream().map(source -> source.describe() + ", ").collect(joining());
  }
}
