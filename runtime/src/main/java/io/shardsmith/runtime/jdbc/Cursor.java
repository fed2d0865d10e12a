package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.RowMapper;
import java.sql.ResultSet;
import org.jspecify.annotations.Nullable;

/** One node's result. As a {@link Row} it is the current row. */
public interface Cursor extends Row, AutoCloseable {
  /** Moves to the next row. A driver's error is thrown as Shardsmith's, naming the node. */
  boolean next();

  /** Maps the current row. A driver's error is thrown as Shardsmith's, naming the node. */
  <T extends @Nullable Object> T map(RowMapper<T> mapper);

  /** The driver's result, for its metadata and for values of types that only it knows. */
  ResultSet resultSet();

  @Override
  void close();
}
