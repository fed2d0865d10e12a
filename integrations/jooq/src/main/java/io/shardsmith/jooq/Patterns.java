package io.shardsmith.jooq;

import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Param;
import org.jooq.impl.DSL;
import org.jooq.impl.QOM;
import org.jspecify.annotations.Nullable;

/** Writes the conditions that match text against a pattern. */
final class Patterns {
  private static final char ESCAPE = '!';
  private static final Pattern SPECIAL = Pattern.compile("[" + ESCAPE + "%_]");

  private final Output sql;
  private final Operands operands;

  Patterns(Output sql, Operands operands) {
    this.sql = sql;
    this.operands = operands;
  }

  void write(Condition condition) {
    switch (condition) {
      case QOM.Like test -> like(test.$value(), " like ", test.$pattern(), test.$escape());
      case QOM.NotLike test -> like(test.$value(), " not like ", test.$pattern(), test.$escape());
      case QOM.LikeIgnoreCase test ->
          like(lower(test.$value()), " like ", lower(test.$pattern()), test.$escape());
      case QOM.NotLikeIgnoreCase test ->
          like(lower(test.$value()), " not like ", lower(test.$pattern()), test.$escape());
      case QOM.Contains<?> test -> exactCase(test.$arg1(), pattern("%", test.$arg2(), "%"));
      case QOM.StartsWith<?> test -> exactCase(test.$arg1(), pattern("", test.$arg2(), "%"));
      case QOM.EndsWith<?> test -> exactCase(test.$arg1(), pattern("%", test.$arg2(), ""));
      case QOM.ContainsIgnoreCase<?> test -> anyCase(test.$arg1(), pattern("%", test.$arg2(), "%"));
      case QOM.StartsWithIgnoreCase<?> test ->
          anyCase(test.$arg1(), pattern("", test.$arg2(), "%"));
      case QOM.EndsWithIgnoreCase<?> test -> anyCase(test.$arg1(), pattern("%", test.$arg2(), ""));
      default -> throw sql.notAllowed(condition);
    }
  }

  private void exactCase(Field<?> text, Field<String> pattern) {
    like(text, " like ", pattern, ESCAPE);
  }

  private void anyCase(Field<?> text, Field<String> pattern) {
    like(lower(text), " like ", lower(pattern), ESCAPE);
  }

  private void like(Field<?> text, String operator, Field<?> pattern, @Nullable Character escape) {
    operands.write(text);
    sql.text(operator);
    operands.write(pattern);
    if (escape != null) {
      sql.text(" escape ");
      operands.write(DSL.val(escape.toString()));
    }
  }

  /** A pattern in which the caller's text stands only for itself. */
  private Field<String> pattern(String before, Field<?> sought, String after) {
    if (!(sought instanceof Param<?> param)) {
      throw sql.notAllowed(sought);
    }
    return switch (operands.valueOf(param, param).value()) {
      case null -> DSL.val((String) null);
      case String text -> DSL.val(before + SPECIAL.matcher(text).replaceAll(ESCAPE + "$0") + after);
      default -> throw sql.scope().refusal("contains, startsWith and endsWith are for text");
    };
  }

  private static Field<String> lower(Field<?> text) {
    return DSL.lower(text.coerce(String.class));
  }
}
