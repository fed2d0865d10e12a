package io.shardsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.Table;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Names what is generated for one database. Everything goes in the database's package and starts
 * with its name, so two databases can share entities, repositories and a package.
 */
public final class GeneratedNames {
  private record Key(String kind, String name) {}

  private final DatabaseModel database;
  private final Map<Key, ClassName> classes = new HashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();
  private final Map<JavaType.Declared, String> converterFields = new HashMap<>();

  public GeneratedNames(DatabaseModel database) {
    this.database = database;
    var fields = new NameAllocator();
    for (JavaType.Declared converter : database.converters()) {
      converterFields.put(converter, fields.newName(constantName(converter.simpleName())));
    }
  }

  /** {@code placedAt} and {@code placed_at} are {@code PLACED_AT}. */
  public static String constantName(String name) {
    return Names.snakeCase(name).toUpperCase(Locale.ROOT);
  }

  /** The constant for a column, in its table's class. */
  public static String column(Column column) {
    // Without the suffix it could hide GROUP, or a type of the user's such as SKU.
    return column.name().toUpperCase(Locale.ROOT) + "_COLUMN";
  }

  /** The constant for a local index, in its table's class. */
  public static String localIndex(LocalIndex index) {
    return index.name().toUpperCase(Locale.ROOT) + "_INDEX";
  }

  /** {@code ShardedShop}. */
  public ClassName database() {
    return ClassName.get(database.type().packageName(), "Sharded" + database.type().simpleName());
  }

  /** {@code Shop_OrderTable}, for the entity {@code Order}. */
  public ClassName table(Table table) {
    return named("table", table.name(), database.entityOf(table).type().simpleName() + "Table");
  }

  /** {@code Shop_CustomerEmailIndex}, for the index {@code customer_email}. */
  public ClassName index(GlobalIndex index) {
    return index(index.name());
  }

  private ClassName index(String name) {
    return named("index", name, Names.pascalCase(name) + "Index");
  }

  /** The class with the group of a table, or of the entries that stand in for it. */
  public ClassName group(Table table) {
    return EntryTables.indexBehind(table).map(this::index).orElseGet(() -> table(table));
  }

  /** {@code Shop_SoldMessage}, for the record {@code Sold}. */
  public ClassName channel(JavaType.Declared record, String kind) {
    return named(kind, record.qualifiedName(), record.simpleName() + kind);
  }

  public ClassName maintainer(GlobalIndex index) {
    return index(index).nestedClass("Maintainer");
  }

  /** {@code Shop_Orders}, for the repository {@code Orders}. */
  public ClassName repository(JavaType.Declared repository) {
    return named("repository", repository.qualifiedName(), repository.simpleName());
  }

  /** Any other class of this database: {@code Shop_Converters} for {@code "Converters"}. */
  public ClassName helper(String name) {
    return named("helper", name, name);
  }

  public ClassName modelFile() {
    return helper("ModelFile");
  }

  public ClassName citusProbes() {
    return helper("CitusProbes");
  }

  public ClassName converters() {
    return helper("Converters");
  }

  public String converterField(JavaType.Declared converter) {
    return Objects.requireNonNull(converterFields.get(converter));
  }

  /** Numbers the names that would clash, even on a file system that ignores case. */
  private ClassName named(String kind, String identity, String suffix) {
    return classes.computeIfAbsent(
        new Key(kind, identity),
        _ -> {
          int use = uses.merge(suffix.toLowerCase(Locale.ROOT), 1, Integer::sum);
          JavaType.Declared root = database.type();
          return ClassName.get(
              root.packageName(), root.simpleName() + "_" + suffix + (use == 1 ? "" : "_" + use));
        });
  }
}
