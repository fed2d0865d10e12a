package io.shardsmith.jooq;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.query.Fragment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jooq.QueryPart;
import org.jspecify.annotations.Nullable;

/** Collects SQL before its dialect is known, and bounds its size. */
final class Output {
  private static final int MAX_DEPTH = 50;
  private static final int MAX_PARTS = 10_000;

  private final QueryScope scope;
  private final List<Fragment> fragments = new ArrayList<>();
  private final StringBuilder outline = new StringBuilder();
  private int depth;
  private int parts;

  Output(QueryScope scope) {
    this.scope = scope;
  }

  QueryScope scope() {
    return scope;
  }

  void add(Fragment fragment) {
    fragments.add(fragment);
  }

  /** Adds to the outline what a fragment stands for. */
  void note(String part) {
    outline.append(part);
  }

  /** The SQL without its values, which tells one expression from another. */
  String outline() {
    return outline.toString();
  }

  void text(String sql) {
    note(sql);
    add(out -> out.text(sql));
  }

  /** Text that MariaDB needs spelt in its own way. */
  void text(String standard, String mariaDb) {
    add(out -> out.text(out.dialect() == Dialect.MARIADB ? mariaDb : standard));
  }

  /** Writes what {@code content} writes, between {@code opening} and a closing parenthesis. */
  void enclose(String opening, Runnable content) {
    if (++depth > MAX_DEPTH) {
      throw scope.refusal("a condition or sort can nest at most " + MAX_DEPTH + " levels");
    }
    text(opening);
    content.run();
    text(")");
    depth--;
  }

  <T> void join(List<? extends T> items, String separator, Consumer<T> writer) {
    for (int i = 0; i < items.size(); i++) {
      text(i == 0 ? "" : separator);
      writer.accept(items.get(i));
    }
  }

  void countPart() {
    if (++parts > MAX_PARTS) {
      throw scope.refusal(
          "a condition or sort can have at most " + MAX_PARTS + " parts; use in(...) for a list");
    }
  }

  /** Names only the part's class, since its text could hold the caller's values. */
  IllegalArgumentException notAllowed(@Nullable QueryPart part) {
    return scope.refusal(
        (part == null ? "null" : "jOOQ's " + part.getClass().getSimpleName())
            + " cannot be added to a checked query, which takes comparisons of its own tables'"
            + " columns and no subquery, plain SQL, aggregate, window or function of yours");
  }

  Fragment toFragment() {
    List<Fragment> all = List.copyOf(fragments);
    return out -> all.forEach(fragment -> fragment.writeTo(out));
  }
}
