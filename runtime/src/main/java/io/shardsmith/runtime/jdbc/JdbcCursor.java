package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cursor over a driver's result. */
final class JdbcCursor implements Cursor {
  /** How many rows a streaming cursor fetches at a time. */
  static final int FETCH_SIZE = 1000;

  private final Session session;
  private final ResultSet rows;
  private final int maxRows;
  private final @Nullable Consumer<JdbcCursor> onClose;
  private @Nullable Map<String, Integer> positions;
  private long rowsRead;
  private boolean exhausted;
  private boolean closed;

  JdbcCursor(Session session, ResultSet rows, int maxRows, @Nullable Consumer<JdbcCursor> onClose) {
    this.session = session;
    this.rows = rows;
    this.maxRows = maxRows;
    this.onClose = onClose;
  }

  @Override
  public boolean next() {
    try {
      exhausted = exhausted || !rows.next();
    } catch (SQLException e) {
      exhausted = true;
      throw session.failure(e, false);
    }
    if (!exhausted && maxRows != Session.UNLIMITED && ++rowsRead > maxRows) {
      throw new LimitExceededException(maxRows);
    }
    return !exhausted;
  }

  @Override
  public <T extends @Nullable Object> T map(RowMapper<T> mapper) {
    try {
      return mapper.map(this);
    } catch (SQLException e) {
      throw session.failure(e, false);
    }
  }

  @Override
  public @Nullable Object get(int column, SqlType type) throws SQLException {
    return session.vendor().read(rows, column, type);
  }

  // The commonest types skip the boxing and the switch.

  @Override
  public long getLong(int column) throws SQLException {
    long value = rows.getLong(column);
    return value != 0 || !rows.wasNull() ? value : Cursor.super.getLong(column);
  }

  @Override
  public int getInt(int column) throws SQLException {
    int value = rows.getInt(column);
    return value != 0 || !rows.wasNull() ? value : Cursor.super.getInt(column);
  }

  @Override
  public @Nullable String getStringOrNull(int column) throws SQLException {
    return rows.getString(column);
  }

  @Override
  public String label(int column) throws SQLException {
    return rows.getMetaData().getColumnLabel(column);
  }

  @Override
  public int position(String label) throws SQLException {
    if (positions == null) {
      positions = new HashMap<>();
    }
    Integer position = positions.get(label);
    if (position == null) {
      position = findColumn(label);
      positions.put(label, position);
    }
    return position;
  }

  /** Case and underscores do not count, so that {@code placedAt} finds {@code PLACED_AT}. */
  private int findColumn(String label) throws SQLException {
    var matches = new ArrayList<Integer>();
    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
      if (label(column).replace("_", "").equalsIgnoreCase(label.replace("_", ""))) {
        matches.add(column);
      }
    }
    if (matches.size() != 1) {
      throw new UnexpectedResultException(
          "the result has "
              + (matches.isEmpty() ? "no column" : "several columns")
              + " named "
              + label);
    }
    return matches.getFirst();
  }

  @Override
  public ResultSet resultSet() {
    return rows;
  }

  /** Skips at most one fetch of rows, and says whether that was all of them. */
  boolean skipToEnd() {
    try {
      for (int i = 0; i < FETCH_SIZE && !exhausted; i++) {
        exhausted = !rows.next();
      }
      return exhausted;
    } catch (SQLException _) {
      return false;
    }
  }

  @Override
  public void close() {
    if (!closed && onClose != null) {
      closed = true;
      onClose.accept(this);
    }
  }
}
