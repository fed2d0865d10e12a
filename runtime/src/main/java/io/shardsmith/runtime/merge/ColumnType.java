package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.runtime.spi.schema.SqlType;

/**
 * The type of a result's column, and how its values travel through Java and back without loss.
 *
 * @param name the type as a cast names it
 * @param carried the stored type that values are read as; for a type that only the database knows,
 *     its text or bytes
 * @param scale the digits after a decimal's point, or all the digits of a decimal float
 */
record ColumnType(String name, SqlType carried, Order order, int scale) {
  /** Who can compare the values. */
  enum Order {
    JAVA,
    /** Java, by code point, if the text is known to compare byte for byte. */
    COLLATION,
    DATABASE
  }

  static ColumnType exact(String name, SqlType carried, int scale) {
    return new ColumnType(name, carried, Order.JAVA, scale);
  }

  static ColumnType text(String name) {
    return new ColumnType(name, SqlType.TEXT, Order.COLLATION, 0);
  }

  static ColumnType opaque(String name, SqlType carried) {
    return new ColumnType(name, carried, Order.DATABASE, 0);
  }

  static UnexpectedResultException cannotCarry(String name) {
    return new UnexpectedResultException(
        "values of type " + name + " cannot be merged without loss; cast them to another type");
  }

  boolean comparesInJava(boolean bytewise) {
    return order == Order.JAVA || (order == Order.COLLATION && bytewise);
  }
}
