package io.shardsmith.processor.check.change;

import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.ParsedSql;
import io.shardsmith.processor.sql.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the values that two nodes could compute differently from the same rows. */
public final class Varying {
  /** The strings that PostgreSQL reads its clock for, when they become a time. */
  private static final Pattern CLOCK_WORD =
      Pattern.compile("\\s*(now|today|tomorrow|yesterday)\\b");

  private Varying() {}

  /** The extra columns of a replicated table that an entity's insert leaves to such a default. */
  public static List<Column> defaultsOfEntities(Table table) {
    return table.isSharded()
        ? List.of()
        : table.extraColumns().stream().filter(Varying::hasSuchDefault).toList();
  }

  /** Whether a copy can hold a value of its own in the column until it is overwritten. */
  public static boolean canBeOverwritten(Column column, Table table) {
    return column.vendorTypes().isEmpty()
        && !unique(table).contains(column)
        && table.foreignKeys().stream().noneMatch(key -> key.columns().contains(column));
  }

  static List<Column> unique(Table table) {
    return Stream.concat(
            table.primaryKey().stream(),
            table.localIndexes().stream()
                .filter(LocalIndex::unique)
                .flatMap(index -> index.columns().stream()))
        .toList();
  }

  static boolean hasSuchDefault(Column column) {
    try {
      return column
          .defaultValue()
          .flatMap(text ->
              in(ParsedSql.parse("select " + text).statement(), _ -> column.type() == SqlType.TEXT))
          .isPresent();
    } catch (Refusal notUnderstood) {
      return true;
    }
  }

  /** Nothing is known of a user's function, so it counts as varying. */
  static Optional<Expr> in(Node root, Predicate<Expr.Literal> isText) {
    return root.descendants(Expr.class).stream()
        .filter(expr ->
            switch (expr) {
              case Expr.Call call ->
                  Builtins.varies(call.name())
                      || Builtins.isStateful(call.name())
                      || !Builtins.isFunction(call.name());
              case Expr.Literal literal ->
                  literal.kind() == Expr.Literal.Kind.STRING
                      && CLOCK_WORD.matcher(literal.text().toLowerCase(Locale.ROOT)).lookingAt()
                      && !isText.test(literal);
              default -> false;
            })
        .findFirst();
  }
}
