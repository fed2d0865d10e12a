package io.shardsmith.processor.check.schema;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Distribution;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.MariaDbSizes;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.ValueType;
import java.util.List;
import java.util.Optional;

/** What may be a shard key, an id or a term, and which constraints one node can enforce. */
public final class KeyRules {
  /** The limit of both PostgreSQL and MariaDB. */
  private static final int MAX_INDEX_COLUMNS = 32;

  private static final String FEW_VALUES = "so few values cannot spread rows over nodes";
  private static final String BY_HASH = "rows are placed by hash, so equal keys need equal bytes";

  private KeyRules() {}

  public static Optional<Finding> shardKey(ValueType type, Column column) {
    if (column.nullable()) {
      return Optional.of(PlacementFindings.nullableKey());
    }
    if (column.type() == SqlType.BOOLEAN) {
      return Optional.of(PlacementFindings.poorKey("a boolean", FEW_VALUES));
    }
    if (type.innermost() instanceof ValueType.Enumeration) {
      return Optional.of(PlacementFindings.poorKey("an enum", FEW_VALUES));
    }
    return whyNotHashable(column).map(reason -> PlacementFindings.poorKey(reason, BY_HASH));
  }

  public static Optional<Finding> id(Column column) {
    if (column.nullable()) {
      return Optional.of(EntityFindings.badId("nullable"));
    }
    return column.type() == SqlType.JSON
        ? Optional.of(EntityFindings.badId("JSON"))
        : Optional.empty();
  }

  /** Checks the ids of a saltable entity. */
  public static Optional<Finding> subKey(List<Column> ids) {
    return ids.stream()
        .flatMap(id ->
            whyNotHashable(id).map(what -> SaltFindings.unhashableId(id.name(), what)).stream())
        .findFirst();
  }

  public static Optional<Finding> primaryKey(List<Column> columns) {
    return fitsAnIndex("the primary key", columns);
  }

  /** Checks the columns that tell an eventual index's entries apart. */
  public static Optional<Finding> entryKey(List<Column> columns) {
    return fitsAnIndex("the term with the primary key", columns);
  }

  public static Optional<Finding> globalIndex(GlobalIndex index) {
    for (Column column : index.term()) {
      Optional<String> reason = whyNotHashable(column);
      if (reason.isPresent()) {
        return Optional.of(EntityFindings.badTerm(column.name(), reason.get()));
      }
    }
    return fitsAnIndex("the term with its token", index.onEachNode().columns());
  }

  /**
   * Checks a local index.
   *
   * @param shardKey empty for a replicated table
   */
  public static Optional<Finding> localIndex(
      LocalIndex index, String table, List<Column> shardKey) {
    if (index.unique() && !index.columns().containsAll(shardKey)) {
      return Optional.of(PlacementFindings.uniqueWithoutKey(table, shardKey, index.columns()));
    }
    // Where a database has no partial indexes, the condition becomes one more column.
    int max = MAX_INDEX_COLUMNS - (index.where().isPresent() ? 1 : 0);
    return fewEnough("the index", index.columns(), max);
  }

  public static Optional<Finding> foreignKey(
      ForeignKey key, String table, Distribution from, Distribution to) {
    if (to instanceof Distribution.Sharded target) {
      if (!(from instanceof Distribution.Sharded source)) {
        return Optional.of(PlacementFindings.referenceFromReplicated(key.target()));
      }
      if (!source.group().equals(target.group())) {
        return Optional.of(PlacementFindings.referenceToOtherGroup(table, key.target()));
      }
      if (!key.columns().stream().limit(source.key().size()).toList().equals(source.key())) {
        return Optional.of(PlacementFindings.referenceOffKey(table, source.key(), key.columns()));
      }
    }
    return comparedAs(key.columns()).equals(comparedAs(key.targetColumns()))
        ? fitsAnIndex("the foreign key", key.columns())
        : Optional.of(PlacementFindings.referenceDoesNotFit(key));
  }

  private static List<List<?>> comparedAs(List<Column> columns) {
    return columns.stream()
        .<List<?>>map(c -> List.of(c.type(), c.precision(), c.scale(), c.vendorTypes()))
        .toList();
  }

  private static Optional<String> whyNotHashable(Column column) {
    if (column.type().isFloatingPoint()) {
      return Optional.of("a floating-point number");
    }
    if (column.type() == SqlType.JSON) {
      return Optional.of("JSON");
    }
    return column.vendorTypes().isEmpty() ? Optional.empty() : Optional.of("of a vendor's type");
  }

  private static Optional<Finding> fitsAnIndex(String what, List<Column> columns) {
    int bytes = columns.stream().mapToInt(MariaDbSizes::of).sum();
    return bytes > MariaDbSizes.MAX_KEY_BYTES
        ? Optional.of(EntityFindings.indexTooWide(what, bytes, MariaDbSizes.MAX_KEY_BYTES))
        : fewEnough(what, columns, MAX_INDEX_COLUMNS);
  }

  private static Optional<Finding> fewEnough(String what, List<Column> columns, int max) {
    return columns.size() > max
        ? Optional.of(EntityFindings.tooMany("columns in " + what, columns.size(), max))
        : Optional.empty();
  }

  /** A term that ignores case has text, and room in its names for the folded columns' prefix. */
  public static Optional<Finding> caseInsensitive(List<Column> term) {
    List<Column> text = term.stream().filter(Column::byteCompared).toList();
    return text.isEmpty()
        ? Optional.of(EntityFindings.nothingToFold())
        : text.stream()
            .filter(column -> !NameRules.fits(Column.foldedName(column.name())))
            .findFirst()
            .map(column -> EntityFindings.tooLongToFold(column.name()));
  }
}
