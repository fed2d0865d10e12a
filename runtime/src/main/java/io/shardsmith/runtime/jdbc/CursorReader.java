package io.shardsmith.runtime.jdbc;

import org.jspecify.annotations.Nullable;
import java.sql.SQLException;
/** Reads a whole result. The cursor is closed afterwards. */
@FunctionalInterface
public interface CursorReader<R extends @Nullable Object> {
  R read(Cursor rows) throws SQLException;
}
