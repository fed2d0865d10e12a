package io.shardsmith.processor.model.query;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.Table;
import java.util.List;
import java.util.Optional;

/**
 * The nodes that a statement must visit. The table of a route is any one of those whose key it
 * fixes, and stands for its group.
 */
public sealed interface Route {

  /** Only replicated tables: a read runs on any node, and a write on all. */
  record Any() implements Route {}

  /** One key, with a value for each of its columns. None of them is a {@link KeyValue.Member}. */
  record Key(Table table, List<KeyValue> key) implements Route {
    public Key {
      key = List.copyOf(key);
    }
  }

  /**
   * One key for each member of a collection.
   *
   * @param narrowed whether each node may be sent only the members whose keys it owns
   */
  record Keys(Table table, Parameter.Collection collection, List<KeyValue> key, boolean narrowed)
      implements Route {
    public Keys {
      key = List.copyOf(key);
    }
  }

  /** Every sub-key of one saltable key, or of a key from each member. */
  record SubKeys(Table table, List<KeyValue> key) implements Route {
    public SubKeys {
      key = List.copyOf(key);
    }

    public Optional<Parameter.Collection> collection() {
      return collectionOf(key);
    }
  }

  /** The keys of a range-placed group that meet every bound. */
  record Range(Table table, List<Bound> bounds) implements Route {
    public Range {
      bounds = List.copyOf(bounds);
    }
  }

  /**
   * That {@code key operator value} holds.
   *
   * @param operator one of {@code < <= > >=}
   */
  record Bound(String operator, KeyValue value) {}

  /** The keys that a global index holds for one term, or for a term from each member. */
  record Index(Table table, GlobalIndex index, List<KeyValue> term) implements Route {
    public Index {
      term = List.copyOf(term);
    }

    /** Whether the term is a routed id, which gives its row's token with no lookup. */
    public boolean isByRoutedId() {
      return table.routedIdAsIndex().filter(index::equals).isPresent();
    }

    /** The one collection that the term's members come from, if there are many terms. */
    public Optional<Parameter.Collection> collection() {
      return collectionOf(term);
    }
  }

  /** The keys of any of the routes, which are Key, Keys, SubKeys, Range, Index or AllOf. */
  record AnyOf(List<Route> routes) implements Route {
    public AnyOf {
      routes = List.copyOf(routes);
    }
  }

  /** The keys that all of the index routes name. */
  record AllOf(List<Index> routes) implements Route {
    public AllOf {
      routes = List.copyOf(routes);
    }
  }

  /** Every node. */
  record Scatter(Table table) implements Route {}

  /** Whether the statement runs on one node at most, whatever its arguments. */
  default boolean isSingleNode() {
    return switch (this) {
      case Any _, Key _ -> true;
      case Index index -> index.index().unique() && index.collection().isEmpty();
      case AllOf all -> all.routes().stream().anyMatch(Route::isSingleNode);
      case Keys _, SubKeys _, Range _, AnyOf _, Scatter _ -> false;
    };
  }

  /** The route in a few words, such as {@code key orders(:customerId)}. */
  default String describe() {
    return switch (this) {
      case Any _ -> "any";
      case Key key -> "key " + placed(key.table()) + describe(key.key());
      case Keys keys -> "keys " + placed(keys.table()) + describe(keys.key());
      case SubKeys all -> "sub-keys " + all.table().name() + describe(all.key());
      case Range range ->
          range.bounds().stream()
              .map(bound -> bound.operator() + " " + describe(bound.value()))
              .collect(joining(", ", "range " + range.table().name() + "(", ")"));
      case Index index when index.isByRoutedId() ->
          "id " + index.table().name() + describe(index.term());
      case Index index -> "index " + index.index().name() + describe(index.term());
      case AnyOf any -> any.routes().stream().map(Route::describe).collect(joining(" or "));
      case AllOf all -> all.routes().stream().map(Route::describe).collect(joining(" and "));
      case Scatter scatter -> "scatter " + scatter.table().name();
    };
  }

  private static Optional<Parameter.Collection> collectionOf(List<KeyValue> values) {
    return values.stream()
        .filter(KeyValue.Member.class::isInstance)
        .map(value -> ((KeyValue.Member) value).collection())
        .findFirst();
  }

  private static String placed(Table table) {
    return EntryTables.indexBehind(table).orElse(table.name());
  }

  private static String describe(List<KeyValue> values) {
    return values.stream().map(Route::describe).collect(joining(", ", "(", ")"));
  }

  private static String describe(KeyValue value) {
    return switch (value) {
      case KeyValue.Argument(var parameter) ->
          (parameter.folded() ? "folded :" : ":") + parameter.path();
      case KeyValue.Literal(_, Number number) -> number.toString();
      case KeyValue.Literal(_, var other) -> "'" + other + "'";
      case KeyValue.Member(var collection, int component) ->
          (collection.folded() ? "each folded :" : "each :")
              + collection.path()
              + (collection.types().size() > 1 ? "." + (component + 1) : "");
    };
  }
}
