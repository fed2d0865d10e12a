package io.shardsmith.framework;

import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;

/**
 * An application's properties. {@code shardsmith.KEY} holds for every database, and {@code
 * shardsmith.databases.NAME.KEY} overrides it for one.
 */
public final class DatabaseProperties {
  private static final String PREFIX = "shardsmith.";

  private final PropertyReader reader;

  public DatabaseProperties(PropertyReader reader) {
    this.reader = reader;
  }

  /** A database's name in properties, metrics and health: {@code order-book} for OrderBook. */
  public static String nameOf(Class<? extends Database> type) {
    return type.getSimpleName()
        .replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_$]+", "-")
        .toLowerCase(Locale.ROOT);
  }

  /** The start of the names of one database's own properties, with its last dot. */
  public static String prefixOf(Class<? extends Database> type) {
    return PREFIX + "databases." + nameOf(type) + ".";
  }

  /** Refuses a property that means nothing to these databases, which are all that there are. */
  public void requireKnown(Collection<Class<? extends Database>> types) {
    var prefixes = new ArrayList<>(List.of(PREFIX));
    types.forEach(type -> prefixes.add(prefixOf(type)));
    if (new HashSet<>(prefixes).size() < prefixes.size()) {
      throw new IllegalArgumentException(
          "properties cannot tell apart databases with one simple name; rename one of " + types);
    }
    var known = new HashSet<String>();
    prefixes.forEach(
        prefix -> DatabaseProperty.ALL.forEach(it -> known.add(canonical(prefix + it.key()))));
    for (String name : reader.names()) {
      if (canonical(name).startsWith(PREFIX) && !known.contains(canonical(name))) {
        throw new IllegalArgumentException(
            "%s is not a property; after %s comes one of %s"
                .formatted(
                    name,
                    String.join(" or ", prefixes),
                    DatabaseProperty.ALL.stream()
                        .map(DatabaseProperty::key)
                        .collect(joining(", "))));
      }
    }
  }

  /**
   * Opens a database, and creates its schema if the properties say so.
   *
   * @param open the generated class's, such as {@code ShardedShop::open}
   * @param customizers run in this order, before those that {@link ServiceLoader} finds
   */
  public <D extends Database> D open(
      Class<D> type,
      Function<ClusterConfig, D> open,
      List<? extends DatabaseCustomizer> customizers) {
    var all = new ArrayList<DatabaseCustomizer>(customizers);
    ServiceLoader.load(DatabaseCustomizer.class, type.getClassLoader()).forEach(all::add);
    ClusterConfig config =
        all.stream()
            .flatMap(customizer -> customizer.nodesOf(type).stream())
            .findFirst()
            .orElseGet(() -> nodesOf(type));
    for (DatabaseProperty<?> property : DatabaseProperty.ALL) {
      config = with(config, type, property);
    }
    for (DatabaseCustomizer customizer : all) {
      config = customizer.customize(type, config);
    }
    D database = open.apply(config);
    try {
      if (get(type, DatabaseProperty.CREATE_SCHEMA).orElse(false)) {
        database.createSchema();
      }
      for (DatabaseCustomizer customizer : all) {
        customizer.opened(config, database);
      }
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  private ClusterConfig nodesOf(Class<? extends Database> type) {
    ClusterConfig config =
        apply(type, DatabaseProperty.URLS, DatabaseProperties::ofUrls)
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "%s has no nodes; set %surls or %surls"
                        .formatted(type.getSimpleName(), PREFIX, prefixOf(type))));
    Optional<String> user = get(type, DatabaseProperty.USER);
    Optional<String> password = get(type, DatabaseProperty.PASSWORD);
    if (user.isPresent()) {
      config = config.withCredentials(user.get(), password.orElse(""));
    } else if (password.isPresent()) {
      throw new IllegalArgumentException(
          nameInUse(type, DatabaseProperty.PASSWORD) + " is set, and its user is not");
    }
    if (get(type, DatabaseProperty.CITUS).orElse(false)) {
      ClusterConfig coordinator = config;
      config = apply(type, DatabaseProperty.CITUS, _ -> coordinator.withCitus()).orElseThrow();
    }
    return apply(type, DatabaseProperty.REPLICAS, config::withReplicas).orElse(config);
  }

  /** Frameworks split one text at its commas, which a URL with several hosts also has. */
  private static ClusterConfig ofUrls(String[] urls) {
    try {
      return ClusterConfig.ofUrls(urls);
    } catch (IllegalArgumentException e) {
      String hint = "; if a URL holds a comma, give a list: urls[0], urls[1] and so on";
      throw urls.length < 2 ? e : new IllegalArgumentException(e.getMessage() + hint, e);
    }
  }

  private <T> ClusterConfig with(
      ClusterConfig config, Class<? extends Database> type, DatabaseProperty<T> property) {
    return apply(type, property, value -> property.setter().apply(config, value)).orElse(config);
  }

  private <T> Optional<ClusterConfig> apply(
      Class<? extends Database> type,
      DatabaseProperty<T> property,
      Function<T, ClusterConfig> setter) {
    Optional<T> value = get(type, property);
    try {
      return value.map(setter);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(nameInUse(type, property) + ": " + e.getMessage(), e);
    }
  }

  private <T> Optional<T> get(Class<? extends Database> type, DatabaseProperty<T> property) {
    return reader.get(nameInUse(type, property), property.type());
  }

  private String nameInUse(Class<? extends Database> type, DatabaseProperty<?> property) {
    String own = prefixOf(type) + property.key();
    return reader.get(own, property.type()).isPresent() ? own : PREFIX + property.key();
  }

  /** Frameworks take {@code poolSize} for {@code pool-size}, and {@code urls[0]} for a list. */
  private static String canonical(String name) {
    return name.replaceAll("[-_]|\\[\\d+]$", "").toLowerCase(Locale.ROOT);
  }
}
