package io.shardsmith.admin.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Figures {
  /** Each is 1,024 of the one before. */
  static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");

  private Figures() {}

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** "1 row", "2 rows". */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** In binary units, to three digits. */
  public static String bytes(long bytes) {
    int unit = Math.max(0, 63 - Long.numberOfLeadingZeros(bytes)) / 10;
    String amount = unit == 0 ? number(bytes) : threeDigits((double) bytes / Math.pow(1024, unit));
    return amount + " " + UNITS.get(unit);
  }

  public static String ratio(double value) {
    return String.format(Locale.ROOT, "%,.2f", value);
  }

  /** A share of 1. Only none is 0%. */
  public static String percent(double share) {
    return share > 0 && share < 0.001
        ? "<0.1%"
        : new BigDecimal(100 * share)
                .round(new MathContext(share < 0.01 ? 1 : share < 0.99 ? 2 : 3))
                .stripTrailingZeros()
                .toPlainString()
            + "%";
  }

  private static String threeDigits(double value) {
    return String.format(
        Locale.ROOT, value < 9.995 ? "%.2f" : value < 99.95 ? "%.1f" : "%,.0f", value);
  }
}
