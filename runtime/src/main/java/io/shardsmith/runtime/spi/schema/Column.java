package io.shardsmith.runtime.spi.schema;

/**
 * A column, and what fits in it.
 *
 * @param length the most characters of a text or bytes of a binary value, or 0 for no bound
 * @param precision the most digits of a decimal, or 0 for as many as the database keeps
 * @param bytewise whether its text must compare byte for byte, as keys, terms and enums do
 * @param vendorTyped whether the user named its SQL type, which start-up then takes on trust
 */
public record Column(
    String name,
    SqlType type,
    boolean nullable,
    int length,
    int precision,
    int scale,
    boolean bytewise,
    boolean vendorTyped) {

  /** A column that is not null and has no bounds. */
  public static Column of(String name, SqlType type) {
    return new Column(name, type, false, 0, 0, 0, false, false);
  }

  public Column asNullable() {
    return new Column(name, type, true, length, precision, scale, bytewise, vendorTyped);
  }

  public Column withLength(int length) {
    return new Column(name, type, nullable, length, precision, scale, bytewise, vendorTyped);
  }

  public Column withDigits(int precision, int scale) {
    return new Column(name, type, nullable, length, precision, scale, bytewise, vendorTyped);
  }

  public Column asBytewise() {
    return new Column(name, type, nullable, length, precision, scale, true, vendorTyped);
  }

  public Column asVendorTyped() {
    return new Column(name, type, nullable, length, precision, scale, bytewise, true);
  }
}
