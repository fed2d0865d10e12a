package io.shardsmith.processor.check.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.processor.model.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * The functions and reserved words of the three databases. Each dialect's resource is written from
 * its own catalogue; {@code traits.txt} adds what no catalogue says.
 */
public final class Builtins {
  private static final Map<String, Set<String>> NAMES_BY_TRAIT = new HashMap<>();
  private static final Map<Dialect, Set<String>> RESERVED = new EnumMap<>(Dialect.class);
  private static final List<String> STATEFUL_PREFIXES = new ArrayList<>();

  static {
    for (Dialect dialect : Dialect.values()) {
      var reserved = new HashSet<String>();
      RESERVED.put(dialect, reserved);
      read(
          dialect.name().toLowerCase(Locale.ROOT),
          (trait, name) -> (trait.equals("reserved") ? reserved : names(trait)).add(name));
    }
    read(
        "traits",
        (trait, name) ->
            (trait.equals("stateful-prefix") ? STATEFUL_PREFIXES : names(trait)).add(name));
  }

  private Builtins() {}

  public static boolean isReserved(String name, Dialect dialect) {
    return RESERVED.getOrDefault(dialect, Set.of()).contains(name);
  }

  public static boolean isFunction(String name) {
    return has("function", name);
  }

  /** Whether it makes one value of many rows, when it has no {@code over}. */
  static boolean isAggregate(String name) {
    return has("aggregate", name);
  }

  /** Whether it can turn one row into many. */
  public static boolean returnsSet(String name) {
    return has("set", name);
  }

  /** Whether each call can give another value. */
  public static boolean isRandom(String name) {
    return has("random", name);
  }

  /** Whether two nodes can give different values for the same arguments. */
  public static boolean varies(String name) {
    return isRandom(name) || has("clock", name);
  }

  /** Whether it depends on one node's state, changes it, or runs SQL of its own. */
  public static boolean isStateful(String name) {
    return has("stateful", name)
        || (has("volatile", name) && !varies(name))
        || STATEFUL_PREFIXES.stream().anyMatch(name::startsWith);
  }

  static Set<String> functionNames() {
    return new TreeSet<>(names("function"));
  }

  private static boolean has(String trait, String name) {
    return NAMES_BY_TRAIT.getOrDefault(trait, Set.of()).contains(name);
  }

  private static Set<String> names(String trait) {
    return NAMES_BY_TRAIT.computeIfAbsent(trait, _ -> new HashSet<>());
  }

  /** Reads lines that have a trait, and then names that have it. */
  private static void read(String resource, BiConsumer<String, String> entry) {
    try (InputStream in = Builtins.class.getResourceAsStream(resource + ".txt")) {
      String text = new String(Objects.requireNonNull(in, resource).readAllBytes(), UTF_8);
      text.lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> List.of(line.split(" ")))
          .forEach(words ->
              words.stream().skip(1).forEach(name -> entry.accept(words.getFirst(), name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
