package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;
import static io.shardsmith.processor.plan.merge.Templates.on;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.Typing;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Expr;
import java.util.Optional;

/** A value of a query's rows: an expression, or a column that no expression names. */
record Term(Optional<Expr> expr, Optional<Attribute> attribute, Typing typing, Form form) {
  /** MariaDB sorts on the first 1,024 bytes, and a character can take four. */
  private static final int LONGEST_SORTED_TEXT = 255;

  /** What stands for the value on MariaDB. */
  enum Form {
    PLAIN,
    /** An enum or a set is sorted by its position in the type, which its text does not tell. */
    POSITION,
    /** A page's condition must not tell apart what the sort does not. */
    PREFIX;

    Template of(Template value) {
      return switch (this) {
        case PLAIN -> value;
        case POSITION -> on(Dialect.MARIADB, concat(value, " + 0"), value);
        case PREFIX ->
            on(Dialect.MARIADB, concat("left(", value, ", " + LONGEST_SORTED_TEXT + ")"), value);
      };
    }
  }

  static Term of(Attribute attribute) {
    return new Term(Optional.empty(), Optional.of(attribute), attribute.typing(), Form.PLAIN);
  }

  static Term of(Output output) {
    Optional<Expr> expr = Optional.of(output.expr()).filter(e -> !(e instanceof Expr.Star));
    return new Term(expr, output.attribute(), output.typing(), Form.PLAIN);
  }

  /** This value as something to sort by. */
  Term sorted() {
    boolean positional =
        column()
            .map(column -> column.vendorTypes().get(Dialect.MARIADB))
            .filter(type -> type.strip().matches("(?is)(enum|set)\\s*\\(.*"))
            .isPresent();
    return positional ? in(Form.POSITION) : this;
  }

  /** This sort value as something to page by. */
  Term paged() {
    boolean sized =
        typing.type().filter(type -> type == SqlType.TEXT || type == SqlType.BINARY).isPresent();
    return sized && !typing.isVendorTyped() && column().filter(Term::isShort).isEmpty()
        ? in(Form.PREFIX)
        : this;
  }

  Term plain() {
    return in(Form.PLAIN);
  }

  private Term in(Form other) {
    return new Term(expr, attribute, typing, other);
  }

  /** Whether it is a row of values, whose type has no name to be gathered by. */
  boolean isRow() {
    return expr.filter(Term::isRow).isPresent();
  }

  static boolean isRow(Expr value) {
    return value instanceof Expr.Row
        || (value instanceof Expr.Call call && call.name().equals("row"));
  }

  boolean isPlain() {
    return form == Form.PLAIN;
  }

  boolean isBytewise() {
    return !typing.isVendorTyped()
        && column().filter(c -> c.byteCompared() && isShort(c)).isPresent();
  }

  /** Whether it is a text column under the database's own collation. */
  boolean isOrdinaryText() {
    return !typing.isVendorTyped()
        && column().filter(c -> c.type() == SqlType.TEXT && !c.byteCompared()).isPresent();
  }

  private static boolean isShort(Column column) {
    return column.length() > 0 && column.length() <= LONGEST_SORTED_TEXT;
  }

  private Optional<Column> column() {
    return typing.origin().map(Typing.Origin::column);
  }
}
