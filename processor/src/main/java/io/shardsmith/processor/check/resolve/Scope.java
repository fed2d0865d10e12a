package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Identifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that an expression can name.
 *
 * @param columns those that need no qualifier; a column of {@code using} is there once
 * @param aliases result columns, which a name means only if no column has it
 */
record Scope(
    @Nullable Scope outer, List<Source> sources, List<Attribute> columns, List<Output> aliases) {

  static final Scope EMPTY = new Scope(null, List.of(), List.of(), List.of());

  private static final List<String> USUAL_FUNCTION_COLUMNS = List.of("key", "value", "ordinality");

  /** A scope with nothing of its own yet. */
  Scope inner() {
    return new Scope(this, List.of(), List.of(), List.of());
  }

  Scope with(List<Source> moreSources, List<Attribute> moreColumns) {
    return new Scope(
        outer,
        Stream.concat(sources.stream(), moreSources.stream()).toList(),
        Stream.concat(columns.stream(), moreColumns.stream()).toList(),
        aliases);
  }

  Scope withAliases(List<Output> outputs) {
    return new Scope(outer, sources, columns, outputs);
  }

  Optional<Output> alias(String name) {
    return aliases.stream().filter(output -> output.name().equals(Optional.of(name))).findFirst();
  }

  Source source(Identifier name, NameErrors errors) {
    return levels()
        .flatMap(level -> level.sources.stream())
        .filter(source -> source.name().equals(name.name()))
        .findFirst()
        .orElseThrow(
            () -> errors.unknownQualifier(name, visible().stream().map(Source::name).toList()));
  }

  /** The column that a reference means, or none if it means an alias. */
  Optional<Attribute> column(Expr.ColumnRef ref, NameErrors errors) {
    Identifier name = ref.name();
    if (ref.qualifier().isPresent()) {
      Source source = source(ref.qualifier().get(), errors);
      return Optional.of(
          among(source.attributes(), name, errors)
              .or(() -> openColumn(List.of(source), name))
              .orElseThrow(() -> errors.unknownColumn(name, List.of(source))));
    }
    Optional<Attribute> hiding = Optional.empty();
    for (Scope level = this; level != null; level = level.outer) {
      Optional<Attribute> found = among(level.columns, name, errors);
      if (found.isPresent() || level.alias(name.name()).isPresent()) {
        // An unlisted column of a function would hide an outer one, so it is assumed to.
        return hiding.or(() -> found);
      }
      if (hiding.isEmpty()) {
        hiding = openColumn(level.sources, name);
      }
    }
    boolean usual =
        USUAL_FUNCTION_COLUMNS.contains(name.name())
            || visible().stream().anyMatch(s -> s.isOpen() && s.name().equals(name.name()));
    if (hiding.isEmpty() || !usual) {
      throw errors.unknownColumn(name, visible());
    }
    return hiding;
  }

  static Optional<Attribute> among(List<Attribute> columns, Identifier name, NameErrors errors) {
    List<Attribute> found = columns.stream().filter(c -> c.name().equals(name.name())).toList();
    if (found.size() > 1) {
      throw errors.ambiguousColumn(name, found.stream().map(c -> c.source().name()).toList());
    }
    return found.stream().findFirst();
  }

  private static Optional<Attribute> openColumn(List<Source> sources, Identifier name) {
    return sources.stream()
        .filter(Source::isOpen)
        .findFirst()
        .map(source -> new Attribute(source, name.name(), Typing.UNKNOWN));
  }

  private List<Source> visible() {
    return levels().flatMap(level -> level.sources.stream()).toList();
  }

  private Stream<Scope> levels() {
    return outer == null ? Stream.of(this) : Stream.concat(Stream.of(this), outer.levels());
  }
}
