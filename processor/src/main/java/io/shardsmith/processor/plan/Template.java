package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Dialect;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One statement, rendered for every dialect. Two texts are never neighbours. */
public record Template(Map<Dialect, List<Piece>> pieces) {

  public Template {
    pieces = Collections.unmodifiableMap(new EnumMap<>(pieces));
  }

  public static Template of(Function<Dialect, List<Piece>> renderer) {
    var pieces = new EnumMap<Dialect, List<Piece>>(Dialect.class);
    for (Dialect dialect : Dialect.values()) {
      pieces.put(dialect, List.copyOf(renderer.apply(dialect)));
    }
    return new Template(pieces);
  }

  public List<Piece> in(Dialect dialect) {
    return pieces.getOrDefault(dialect, List.of());
  }

  /** Whether every dialect gets the same SQL. */
  public boolean isPortable() {
    return pieces.values().stream().distinct().count() == 1;
  }
}
