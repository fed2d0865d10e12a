package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statement that a {@link Fragment} writes itself into. */
public interface SqlWriter {
  Dialect dialect();

  /** Appends SQL. Each placeholder in it needs an {@link #argument}, in order. */
  SqlWriter text(String sql);

  /** Supplies the stored value for the next placeholder. */
  SqlWriter argument(SqlType type, @Nullable Object value);

  /** Supplies an array of stored values for the next placeholder. MariaDB has no arrays. */
  SqlWriter array(SqlType type, List<? extends @Nullable Object> values);

  /** Supplies text for the next placeholder, and lets the server take its type from the context. */
  SqlWriter inferred(@Nullable String value);

  /** Appends a whole statement with its own arguments. */
  SqlWriter sql(Sql sql, @Nullable Object... arguments);

  /** Appends a membership test in the dialect's best form, after its left operand. */
  SqlWriter inList(InList list);

  /** Appends a placeholder, and supplies its value. */
  default SqlWriter bind(SqlType type, @Nullable Object value) {
    return text("?").argument(type, value);
  }
}
