package io.shardsmith.runtime.merge;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.CursorReader;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the first result of a statement says of its columns, and the other nodes' would too. */
final class Described<D> {
  private final CursorReader<D> describer;
  private volatile @Nullable D description;

  Described(CursorReader<D> describer) {
    this.describer = describer;
  }

  D by(Cursor result) throws SQLException {
    D known = description;
    if (known == null) {
      known = describer.read(result);
      description = known;
    }
    return known;
  }

  /** The description, after some result has been seen. */
  D get() {
    return requireNonNull(description);
  }

  Optional<D> find() {
    return Optional.ofNullable(description);
  }
}
