package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.placement.Foreign;
import io.shardsmith.runtime.spi.query.Bind;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.Fit;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is ready to send: one dialect's text, and a checked value for each bind. A value
 * that is a {@link List} is an array.
 */
public record BoundSql(String text, List<Bind> binds, List<@Nullable Object> values) {
  /** Resolves a template against a call's arguments. */
  public static BoundSql of(Vendor vendor, Sql sql, @Nullable Object[] arguments, long token) {
    List<Sql.Piece> pieces = sql.pieces(vendor.dialect());
    if (pieces.size() > 1 || !(pieces.getFirst() instanceof Sql.Text(var text, _, var binds))) {
      return new SqlAssembler(vendor, token, Foreign.NONE).sql(sql, arguments).finish();
    }
    @Nullable Object[] values = new Object[binds.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = valueOf(vendor, binds.get(i), arguments, token);
    }
    return new BoundSql(text, binds, Arrays.asList(values));
  }

  /** The same, for a node whose foreign rows the statement must pass over. */
  public static BoundSql of(
      Vendor vendor, Sql sql, @Nullable Object[] arguments, long token, Foreign foreign) {
    return foreign.isEmpty()
        ? of(vendor, sql, arguments, token)
        : new SqlAssembler(vendor, token, foreign).sql(sql, arguments).finish();
  }

  /** A statement that the runtime puts together itself. */
  public static BoundSql of(Vendor vendor, Fragment statement) {
    var out = new SqlAssembler(vendor, 0, Foreign.NONE);
    statement.writeTo(out);
    return out.finish();
  }

  /** A statement on the system tables, whose values' classes give their types. */
  public static BoundSql system(String text, Object... values) {
    var binds = new ArrayList<Bind>(values.length);
    for (Object value : values) {
      SqlType type =
          switch (value) {
            case Boolean _ -> SqlType.BOOLEAN;
            case Integer _ -> SqlType.INTEGER;
            case Long _ -> SqlType.BIGINT;
            case UUID _ -> SqlType.UUID;
            case byte[] _ -> SqlType.BINARY;
            default -> SqlType.TEXT;
          };
      binds.add(Bind.bind(binds.size(), type));
    }
    return new BoundSql(text, binds, Arrays.<@Nullable Object>asList(values));
  }

  /** This statement, continued by {@code more}. */
  public BoundSql followedBy(BoundSql more) {
    return join("", this, more);
  }

  static BoundSql join(String separator, BoundSql... parts) {
    var text = new StringJoiner(separator);
    var binds = new ArrayList<Bind>();
    var values = new ArrayList<@Nullable Object>();
    for (BoundSql part : parts) {
      text.add(part.text);
      binds.addAll(part.binds);
      values.addAll(part.values);
    }
    return new BoundSql(text.toString(), binds, values);
  }

  /** Leaves out the values. */
  @Override
  public String toString() {
    return text;
  }

  static @Nullable Object valueOf(
      Vendor vendor, Bind bind, @Nullable Object[] arguments, long token) {
    return bind.isToken()
        ? (Object) token
        : checked(vendor, bind.type(), arguments[bind.argument()], bind.column());
  }

  static @Nullable Object checked(
      Vendor vendor, SqlType type, @Nullable Object value, @Nullable Column column) {
    Object fitted = Fit.check(Fit.widen(type, value), column);
    vendor.checkFits(fitted, column);
    return fitted;
  }

  void bindTo(PreparedStatement statement, Vendor vendor) throws SQLException {
    for (int i = 0; i < binds.size(); i++) {
      vendor.bind(statement, i + 1, binds.get(i), values.get(i));
    }
  }
}
