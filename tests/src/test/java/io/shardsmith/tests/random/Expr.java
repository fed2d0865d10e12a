package io.shardsmith.tests.random;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A typed piece of SQL. */
record Expr(String sql, Type type) {
  private static final Pattern COLUMN = Pattern.compile("\\b[a-z]\\d*\\.[a-z]");

  /** Whether it reads no column. */
  boolean isConstant() {
    return !COLUMN.matcher(sql).find();
  }

  /** The expression inside a template, such as {@code abs(%s)}, that keeps its type. */
  Expr in(String template) {
    return new Expr(template.replace("%s", sql), type);
  }

  static String list(List<Expr> items) {
    return items.stream().map(Expr::sql).collect(Collectors.joining(", "));
  }

  /** A row value, or the one item alone. */
  static String row(List<Expr> items) {
    return items.size() == 1 ? items.getFirst().sql() : "(" + list(items) + ")";
  }

  /** The condition that two rows are equal, part by part. */
  static String equal(List<Expr> left, List<Expr> right) {
    return IntStream.range(0, left.size())
        .mapToObj(i -> left.get(i).sql() + " = " + right.get(i).sql())
        .collect(Collectors.joining(" and "));
  }

  static List<Type> types(List<Expr> items) {
    return items.stream().map(Expr::type).toList();
  }
}
