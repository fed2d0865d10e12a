package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.sql.Expr;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The literals that every database reads as the same value. Equal values give equal keys. */
final class Literals {
  /** With an exponent, or with more digits, MariaDB reads a number as a double. */
  private static final Pattern PLAIN_NUMBER = Pattern.compile("\\d{0,35}(\\.\\d{0,30})?");

  private static final Pattern PLAIN_UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern PLAIN_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private Literals() {}

  static Optional<KeyValue> of(Expr.Literal literal, SqlType comparedWith) {
    return switch (literal.kind()) {
      case NUMBER -> number(literal).map(Literals::canonical);
      case STRING -> string(literal.text(), comparedWith);
      case BOOLEAN ->
          Optional.of(new KeyValue.Literal(SqlType.BOOLEAN, Boolean.valueOf(literal.text())));
      case NULL, DEFAULT, OTHER -> Optional.empty();
    };
  }

  static Optional<KeyValue> negated(Expr.Literal literal) {
    return number(literal).map(BigDecimal::negate).map(Literals::canonical);
  }

  private static Optional<BigDecimal> number(Expr.Literal literal) {
    return literal.kind() == Expr.Literal.Kind.NUMBER
            && PLAIN_NUMBER.matcher(literal.text()).matches()
        ? Optional.of(new BigDecimal(literal.text()))
        : Optional.empty();
  }

  private static KeyValue canonical(BigDecimal number) {
    BigDecimal value = number.stripTrailingZeros();
    return value.scale() <= 0 && value.toBigInteger().bitLength() < Long.SIZE
        ? new KeyValue.Literal(SqlType.BIGINT, value.longValueExact())
        : new KeyValue.Literal(SqlType.DECIMAL, value);
  }

  private static Optional<KeyValue> string(String text, SqlType type) {
    Optional<?> value =
        switch (type) {
          case TEXT -> Optional.of(text);
          case UUID ->
              Optional.of(text).filter(PLAIN_UUID.asMatchPredicate()).map(UUID::fromString);
          case DATE ->
              Optional.of(text).filter(PLAIN_DATE.asMatchPredicate()).flatMap(Literals::date);
          default -> Optional.empty();
        };
    return value.map(found -> new KeyValue.Literal(type, found));
  }

  private static Optional<LocalDate> date(String text) {
    try {
      return Optional.of(LocalDate.parse(text));
    } catch (DateTimeParseException noSuchDay) {
      return Optional.empty();
    }
  }
}
