package io.shardsmith.runtime.spi.query;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Makes a result from the current row. It may run on any thread, and more than once for a row. */
@FunctionalInterface
public interface RowMapper<T extends @Nullable Object> {
  T map(Row row) throws SQLException;
}
