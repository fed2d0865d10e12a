package io.shardsmith.processor.model;

import java.util.Map;
import java.util.Optional;

/**
 * A column of a table.
 *
 * @param length the most characters of TEXT or bytes of BINARY, or 0 for no limit
 * @param precision the digits of a DECIMAL, or 0 for as many as the database can hold
 * @param scale the digits of a DECIMAL after the point; only meaningful with a precision
 * @param defaultValue a SQL expression, as the user wrote it
 * @param vendorTypes what replaces the usual SQL type in a dialect's DDL. How such a column
 *     compares and sorts is unknown.
 * @param byteCompared whether this TEXT compares byte for byte, not by the database's collation
 * @param inRecord false for a column that the entity has no component for, which {@code *} omits
 */
public record Column(
    String name,
    SqlType type,
    boolean nullable,
    int length,
    int precision,
    int scale,
    Optional<String> defaultValue,
    Map<Dialect, String> vendorTypes,
    boolean byteCompared,
    boolean inRecord) {

  /** The length of a key, id or term whose length is not stated. */
  public static final int DEFAULT_KEY_LENGTH = 255;

  /** The column that the DDL and inserts add to a sharded table. */
  public static final Column TOKEN = of(Table.TOKEN_COLUMN, SqlType.BIGINT);

  public Column {
    vendorTypes = Map.copyOf(vendorTypes);
  }

  /** A {@code not null} column of the record, with nothing else stated. */
  public static Column of(String name, SqlType type) {
    return new Column(name, type, false, 0, 0, 0, Optional.empty(), Map.of(), false, true);
  }

  /** The name of the column that holds a case-insensitive term's column folded. */
  public static String foldedName(String name) {
    return Table.RESERVED_PREFIX + "folded_" + name;
  }

  /** The column that holds this one folded. Folding keeps the number of characters. */
  public Column folded() {
    return new Column(
        foldedName(name), type, nullable, length, 0, 0, Optional.empty(), Map.of(), true, false);
  }

  public boolean isFolded() {
    return name.startsWith(foldedName(""));
  }

  public Column asNullable() {
    return new Column(
        name,
        type,
        true,
        length,
        precision,
        scale,
        defaultValue,
        vendorTypes,
        byteCompared,
        inRecord);
  }

  /** This column as a key, id or term: of bounded length, and if text then byte-compared. */
  public Column asKey() {
    boolean text = type == SqlType.TEXT;
    int bound = length == 0 && (text || type == SqlType.BINARY) ? DEFAULT_KEY_LENGTH : length;
    boolean bytewise = text && vendorTypes.isEmpty();
    return new Column(
        name,
        type,
        nullable,
        bound,
        precision,
        scale,
        defaultValue,
        vendorTypes,
        bytewise,
        inRecord);
  }
}
