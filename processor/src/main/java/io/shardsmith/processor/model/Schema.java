package io.shardsmith.processor.model;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The tables of one sharded database, and the user's functions that its queries may call. */
public final class Schema {
  private final List<Table> tables;
  private final Map<String, Table> tablesByName = new LinkedHashMap<>();
  private final Set<String> functions;

  /**
   * Creates a schema.
   *
   * @param functions the user's own functions that are declared to read no sharded table
   */
  public Schema(List<Table> tables, Collection<String> functions) {
    this.tables = List.copyOf(tables);
    this.functions = functions.stream().map(Schema::fold).collect(toUnmodifiableSet());
    tables.forEach(table -> tablesByName.put(table.name(), table));
  }

  /** The tables, in the order that the user listed them. */
  public List<Table> tables() {
    return tables;
  }

  /** The table of that name, in any case. */
  public Optional<Table> table(String name) {
    return Optional.ofNullable(tablesByName.get(fold(name)));
  }

  /** The same schema, with each table replaced. */
  Schema with(UnaryOperator<Table> change) {
    return new Schema(tables.stream().map(change).toList(), functions);
  }

  /** Whether the user declared this function, in any case, to read no sharded table. */
  public boolean declaresFunction(String name) {
    return functions.contains(fold(name));
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Whether one of the table's foreign keys names a replicated table. */
  public boolean referencesReplicated(Table table) {
    return table.foreignKeys().stream()
        .anyMatch(key -> !table(key.target()).orElseThrow().isSharded());
  }
}
