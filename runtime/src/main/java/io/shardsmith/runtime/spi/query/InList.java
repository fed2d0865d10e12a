package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands for the words {@code in (:list)} or {@code not in (:list)}. It may be empty, or very long.
 *
 * @param types one type for a list of values, several for a list of rows
 * @param elements stored values, or for rows an {@code Object[]} of them each
 * @param inferred as for {@link Bind#inferred}
 */
public record InList(
    List<SqlType> types,
    List<? extends @Nullable Object> elements,
    boolean negated,
    boolean inferred)
    implements Fragment {

  public static InList in(Collection<? extends @Nullable Object> elements, SqlType... types) {
    return new InList(List.of(types), new ArrayList<>(elements), false, false);
  }

  public static InList notIn(Collection<? extends @Nullable Object> elements, SqlType... types) {
    return new InList(List.of(types), new ArrayList<>(elements), true, false);
  }

  public InList asInferred() {
    return new InList(types, elements, negated, true);
  }

  /** The same test of other elements. */
  public InList withElements(List<? extends @Nullable Object> elements) {
    return new InList(types, elements, negated, inferred);
  }

  @Override
  public void writeTo(SqlWriter out) {
    out.inList(this);
  }
}
