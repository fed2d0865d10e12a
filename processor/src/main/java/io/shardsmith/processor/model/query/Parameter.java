package io.shardsmith.processor.model.query;

import io.shardsmith.processor.model.SqlType;
import java.util.List;

/** Something that SQL can name after a colon. */
public sealed interface Parameter {

  /** What follows the colon, such as {@code id} or {@code order.total}. */
  String path();

  /** One value, with the type that it is stored as. */
  record Value(String path, SqlType type, boolean nullable) implements Parameter {}

  /**
   * A collection, for {@code in (:path)}.
   *
   * @param types one for a collection of scalars, or one for each component of a row
   */
  record Collection(String path, List<SqlType> types) implements Parameter {
    public Collection {
      types = List.copyOf(types);
    }
  }
}
