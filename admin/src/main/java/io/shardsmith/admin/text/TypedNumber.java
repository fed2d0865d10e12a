package io.shardsmith.admin.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads counts, sizes and percentages as people type them. What could mean two things is refused.
 * An {@link IllegalArgumentException} says why, in words that follow the name of a flag.
 */
public final class TypedNumber {
  private static final int MOST_CHARACTERS = 60;
  private static final Pattern AMOUNT_AND_UNIT =
      Pattern.compile("\\+?([.,]?\\d(?:[\\d.,_' ]*\\d)?)(?:e\\+?(\\d{1,2}))? *([a-z %]*)");
  private static final Pattern SIZE_UNIT =
      Pattern.compile(
          "(?:([kmgtp])i?|(kilo|kibi|mega|mebi|giga|gibi|tera|tebi|peta|pebi))?(?:b|bytes?)?");

  /** Threes, or India's twos before a three, and then any decimals. */
  private static final Pattern GROUPED =
      Pattern.compile(
          "([1-9]\\d{0,2}([.,_' ])(?:(?:\\d{3}\\2)*|(?:\\d{2}\\2)*)\\d{3})(?:(?!\\2)[.,](\\d+))?");

  private static final Pattern UNGROUPED = Pattern.compile("\\d*[.,]?\\d+");

  private final String digits;
  private final int exponent;
  private final String unit;

  private TypedNumber(String typed, String example) {
    String text =
        Normalizer.normalize(typed, Normalizer.Form.NFKC)
            .replace('’', '\'')
            .strip()
            .toLowerCase(Locale.ROOT);
    if (text.startsWith("-")) {
      throw new IllegalArgumentException("cannot be negative");
    }
    Matcher parts = AMOUNT_AND_UNIT.matcher(text);
    if (text.length() > MOST_CHARACTERS || !parts.matches()) {
      throw new IllegalArgumentException("must be a number such as " + example);
    }
    digits = parts.group(1);
    exponent = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
    unit = parts.group(3).replace(" ", "");
  }

  /** A count of rows, in which k is 1,000. */
  public static long rows(String typed) {
    var number = new TypedNumber(typed, "500M or 500,000,000");
    int zeros =
        switch (number.unit.replaceFirst("rows?$", "")) {
          case "" -> 0;
          case "k", "thousand" -> 3;
          case "m", "mn", "mio", "million" -> 6;
          case "b", "bn", "g", "billion" -> 9;
          case "t", "tn", "trillion" -> 12;
          default ->
              throw new IllegalArgumentException(
                  "is a count, so its only units are K, M, B (billion) and T");
        };
    // Nobody gives a bare count three decimals.
    boolean whole = zeros + number.exponent == 0 && GROUPED.matcher(number.digits).matches();
    BigDecimal count = (whole ? number.grouped() : number.amount()).scaleByPowerOfTen(zeros);
    if (count.stripTrailingZeros().scale() > 0) {
      throw new IllegalArgumentException("must be a whole number");
    }
    return toLong(count);
  }

  /** A size, in which K is 1,024, to the nearest byte. */
  public static long bytes(String typed) {
    var number = new TypedNumber(typed, "10KB or 1.5TB");
    List<String> units = Figures.UNITS.subList(0, 6);
    if (number.unit.isEmpty() || !SIZE_UNIT.matcher(number.unit).matches()) {
      throw new IllegalArgumentException("needs one of the units " + String.join(", ", units));
    }
    int power = "bkmgtp".indexOf(number.unit.charAt(0));
    return toLong(number.amount().multiply(BigDecimal.valueOf(1024).pow(power)));
  }

  /** A percentage, with or without its sign. */
  public static double percent(String typed) {
    var number = new TypedNumber(typed, "70 or 70%");
    if (!List.of("", "%", "percent", "pct").contains(number.unit)) {
      throw new IllegalArgumentException("must be a percentage, such as 70 or 70%");
    }
    BigDecimal value =
        UNGROUPED.matcher(number.digits).matches() ? number.ungrouped() : number.amount();
    if (number.unit.isEmpty() && value.signum() > 0 && value.compareTo(BigDecimal.ONE) <= 0) {
      throw ambiguous(plain(value), plain(value) + "%", plain(value.movePointRight(2)) + "%");
    }
    return value.doubleValue();
  }

  private BigDecimal amount() {
    boolean isGrouped = GROUPED.matcher(digits).matches();
    boolean isUngrouped = UNGROUPED.matcher(digits).matches();
    if (isGrouped && isUngrouped) {
      String decimal = plain(ungrouped());
      // A fourth decimal tells it from a group of three.
      throw ambiguous(digits, plain(grouped()), decimal.replaceFirst("(?<=\\.\\d{3})$", "0"));
    }
    if (!isGrouped && !isUngrouped) {
      throw new IllegalArgumentException("has separators that do not divide it into thousands");
    }
    return isGrouped ? grouped() : ungrouped();
  }

  private BigDecimal grouped() {
    String plain =
        GROUPED
            .matcher(digits)
            .replaceFirst(parts ->
                parts.group(1).replace(parts.group(2), "")
                    + (parts.group(3) == null ? "" : "." + parts.group(3)));
    return new BigDecimal(plain).scaleByPowerOfTen(exponent);
  }

  private BigDecimal ungrouped() {
    return new BigDecimal(digits.replace(',', '.')).scaleByPowerOfTen(exponent);
  }

  private static long toLong(BigDecimal value) {
    try {
      return value.setScale(0, RoundingMode.HALF_UP).longValueExact();
    } catch (ArithmeticException _) {
      throw new IllegalArgumentException("is too large");
    }
  }

  private static String plain(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }

  private static IllegalArgumentException ambiguous(String typed, String one, String other) {
    return new IllegalArgumentException(
        "is ambiguous: %s could mean %s or %s; write one of those".formatted(typed, one, other));
  }
}
