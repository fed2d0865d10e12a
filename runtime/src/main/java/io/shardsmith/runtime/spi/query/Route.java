package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a call can touch, in terms of keys. The runtime turns that into nodes.
 *
 * <p>A key or a term is its stored value or, when it is composite, an {@code Object[]} of them.
 */
public sealed interface Route {
  /** Only replicated tables. */
  record Any() implements Route {}

  /** The rows of one key. */
  record Key(Group group, @Nullable Object key) implements Route {}

  /**
   * The rows of several keys.
   *
   * @param narrowed the positions of {@link InList} arguments whose elements match {@code keys} one
   *     for one, and of which each node is sent only its own
   */
  record Keys(Group group, List<? extends @Nullable Object> keys, List<Integer> narrowed)
      implements Route {
    public Keys narrowing(Integer... arguments) {
      return new Keys(group, keys, List.of(arguments));
    }
  }

  /** The rows of some saltable keys, whatever their sub-keys. */
  record SubKeys(Group group, List<? extends @Nullable Object> keys) implements Route {}

  /** The rows of a ranged group whose keys meet every bound. A null bound matches nothing. */
  record Bounded(Group group, List<Bound> bounds) implements Route {
    public Bounded atLeast(@Nullable Object value) {
      return and(new Bound(true, true, value));
    }

    public Bounded above(@Nullable Object value) {
      return and(new Bound(true, false, value));
    }

    public Bounded atMost(@Nullable Object value) {
      return and(new Bound(false, true, value));
    }

    public Bounded below(@Nullable Object value) {
      return and(new Bound(false, false, value));
    }

    private Bounded and(Bound bound) {
      var all = new ArrayList<>(bounds);
      all.add(bound);
      return new Bounded(group, all);
    }
  }

  /** A value that keys are above, or else below. */
  record Bound(boolean isLower, boolean inclusive, @Nullable Object value) {}

  /** The rows that have one of these terms. A term with a null in it matches nothing. */
  record Terms(GlobalIndex index, List<? extends @Nullable Object> terms) implements Route {}

  /** The rows that have one of these routed ids. Any other value matches nothing. */
  record Ids(Group group, List<? extends @Nullable Object> ids) implements Route {}

  /** The rows of any of these routes, which are in one group. No list is narrowed. */
  record AnyOf(List<Route> routes) implements Route {}

  /** The rows that all of these routes have, which are in one group. No list is narrowed. */
  record AllOf(List<Route> routes) implements Route {}

  /** Every row of a group. */
  record Scatter(Group group) implements Route {}

  static Route any() {
    return new Any();
  }

  static Route key(Group group, @Nullable Object key) {
    return new Key(group, key);
  }

  static Keys keys(Group group, Collection<? extends @Nullable Object> keys) {
    return new Keys(group, new ArrayList<>(keys), List.of());
  }

  static Route subKeys(Group group, @Nullable Object key) {
    return new SubKeys(group, Collections.singletonList(key));
  }

  static Route subKeysOfEach(Group group, Collection<? extends @Nullable Object> keys) {
    return new SubKeys(group, new ArrayList<>(keys));
  }

  static Bounded range(Group group) {
    return new Bounded(group, List.of());
  }

  static Route term(GlobalIndex index, @Nullable Object term) {
    return new Terms(index, Collections.singletonList(term));
  }

  static Route terms(GlobalIndex index, Collection<? extends @Nullable Object> terms) {
    return new Terms(index, new ArrayList<>(terms));
  }

  static Route id(Group group, @Nullable Object id) {
    return new Ids(group, Collections.singletonList(id));
  }

  static Route ids(Group group, Collection<? extends @Nullable Object> ids) {
    return new Ids(group, new ArrayList<>(ids));
  }

  static Route anyOf(Route... routes) {
    return new AnyOf(List.of(routes));
  }

  static Route allOf(Route... routes) {
    return new AllOf(List.of(routes));
  }

  static Route scatter(Group group) {
    return new Scatter(group);
  }

  /** A composite key, term or list element. */
  static @Nullable Object[] parts(@Nullable Object... parts) {
    return parts;
  }
}
