package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.sql.Expr;
import java.util.Optional;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.Typing;
/**
 * A value of a query's rows: an expression, or a column that no expression names.
 *
 * @param asPosition whether it is a MariaDB enum or set that is sorted. That goes by its position
 *     in the type, which its text does not tell.
 */
record Term(Optional<Expr> expr, Optional<Attribute> attribute, Typing typing, boolean asPosition) {
  /** MariaDB sorts on the first 1,024 bytes, and a character can take four. */
  private static final int LONGEST_SORTED_TEXT = 255;

  static Term of(Attribute attribute) {
    return new Term(Optional.empty(), Optional.of(attribute), attribute.typing(), false);
  }

  static Term of(Output output) {
    Optional<Expr> expr = Optional.of(output.expr()).filter(e -> !(e instanceof Expr.Star));
    return new Term(expr, output.attribute(), output.typing(), false);
  }

  /** This value as something to sort by. */
  Term sorted() {
    boolean positional =
        column()
            .map(column -> column.vendorTypes().get(Dialect.MARIADB))
            .filter(type -> type.strip().matches("(?is)(enum|set)\\s*\\(.*"))
            .isPresent();
    return new Term(expr, attribute, typing, positional);
  }

  Term plain() {
    return new Term(expr, attribute, typing, false);
  }

  boolean isBytewise() {
    return column()
        .filter(column -> column.byteCompared() && column.vendorTypes().isEmpty())
        .filter(column -> column.length() > 0 && column.length() <= LONGEST_SORTED_TEXT)
        .isPresent();
  }

  private Optional<Column> column() {
    return typing.origin().map(Typing.Origin::column);
  }
}
