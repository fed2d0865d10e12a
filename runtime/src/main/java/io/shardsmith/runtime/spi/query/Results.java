package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.NoRowException;
import io.shardsmith.runtime.UnexpectedResultException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a list of rows the shape that a method returns. */
public final class Results {
  private Results() {}

  /** The only row. */
  public static <T extends @Nullable Object> T one(String method, List<T> rows) {
    if (rows.isEmpty()) {
      throw new NoRowException("found no row; return an Optional if that is expected")
          .initMethod(method);
    }
    return only(method, rows);
  }

  /** The only row, or nothing if there is none or it is null. */
  public static <T> Optional<T> optional(String method, List<? extends @Nullable T> rows) {
    return rows.isEmpty() ? Optional.empty() : Optional.ofNullable(only(method, rows));
  }

  private static <T extends @Nullable Object> T only(String method, List<T> rows) {
    if (rows.size() > 1) {
      throw new UnexpectedResultException("found several rows; return a List if that is expected")
          .initMethod(method);
    }
    return rows.getFirst();
  }
}
