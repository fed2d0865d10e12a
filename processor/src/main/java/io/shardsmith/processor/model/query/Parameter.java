package io.shardsmith.processor.model.query;

import io.shardsmith.processor.model.SqlType;
import java.util.List;

/** Something that SQL can name after a colon. */
public sealed interface Parameter {

  /** What follows the colon, such as {@code id} or {@code order.total}. */
  String path();

  /** The type of its value, or of each part of a member. */
  List<SqlType> types();

  /** The same text, folded as a case-insensitive term is. */
  Parameter asFolded();

  /** One value, with the type that it is stored as. */
  record Value(String path, SqlType type, boolean nullable, boolean folded) implements Parameter {
    public Value(String path, SqlType type, boolean nullable) {
      this(path, type, nullable, false);
    }

    @Override
    public List<SqlType> types() {
      return List.of(type);
    }

    @Override
    public Value asFolded() {
      return new Value(path, type, nullable, true);
    }
  }

  /**
   * A collection, for {@code in (:path)}.
   *
   * @param types one for a collection of scalars, or one for each component of a row
   */
  record Collection(String path, List<SqlType> types, boolean folded) implements Parameter {
    public Collection {
      types = List.copyOf(types);
    }

    public Collection(String path, List<SqlType> types) {
      this(path, types, false);
    }

    @Override
    public Collection asFolded() {
      return new Collection(path, types, true);
    }
  }
}
