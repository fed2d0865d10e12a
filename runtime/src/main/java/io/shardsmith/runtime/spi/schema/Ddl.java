package io.shardsmith.runtime.spi.schema;

import io.shardsmith.runtime.Dialect;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The statements that create one table or index, for each dialect. */
public final class Ddl {
  private final Map<Dialect, List<String>> statements = new EnumMap<>(Dialect.class);

  private Ddl() {}

  public static Ddl postgresql(String... statements) {
    return new Ddl().with(Dialect.POSTGRESQL, statements);
  }

  public Ddl mariadb(String... statements) {
    return with(Dialect.MARIADB, statements);
  }

  public Ddl h2(String... statements) {
    return with(Dialect.H2, statements);
  }

  /** The statements, in order. There are none where the dialect cannot create the object. */
  public List<String> statements(Dialect dialect) {
    return statements.getOrDefault(dialect, List.of());
  }

  private Ddl with(Dialect dialect, String... added) {
    var copy = new Ddl();
    copy.statements.putAll(statements);
    copy.statements.put(dialect, List.of(added));
    return copy;
  }
}
