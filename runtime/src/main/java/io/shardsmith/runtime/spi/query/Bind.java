package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code ?} of a statement is bound to.
 *
 * @param argument the position among the call's arguments, from 0
 * @param column the column that the value is stored in, and must fit
 * @param inferred whether the server takes the type from the context, as text that is compared with
 *     a vendor-typed column needs
 */
public record Bind(int argument, SqlType type, @Nullable Column column, boolean inferred) {
  /** The token of the key that the call is routed by. */
  public static final Bind TOKEN = bind(-1, SqlType.BIGINT);

  /** An argument that is not stored as it is. */
  public static Bind bind(int argument, SqlType type) {
    return new Bind(argument, type, null, false);
  }

  /** An argument that is stored in {@code column}. */
  public static Bind bind(int argument, Column column) {
    return new Bind(argument, column.type(), column, column.vendorTyped());
  }

  public Bind asInferred() {
    return new Bind(argument, type, column, true);
  }

  public boolean isToken() {
    return argument < 0;
  }
}
