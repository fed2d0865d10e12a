package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table as users' SQL sees it.
 *
 * @param columns the record's columns in order, then the extra ones; never the token column
 * @param primaryKey the shard key, then the other id columns
 * @param localIndexes those that the user declared
 */
public record Table(
    String name,
    Distribution distribution,
    List<Column> columns,
    List<Column> primaryKey,
    List<LocalIndex> localIndexes,
    List<GlobalIndex> globalIndexes,
    List<ForeignKey> foreignKeys) {

  /** Starts the names of Shardsmith's own tables and columns. */
  public static final String RESERVED_PREFIX = "shardsmith_";

  /** The last column of every sharded table, which holds the token of the row's key. */
  public static final String TOKEN_COLUMN = RESERVED_PREFIX + "token";

  public Table {
    columns = List.copyOf(columns);
    primaryKey = List.copyOf(primaryKey);
    localIndexes = List.copyOf(localIndexes);
    globalIndexes = List.copyOf(globalIndexes);
    foreignKeys = List.copyOf(foreignKeys);
  }

  /** The column of that name, in any case. */
  public Optional<Column> column(String name) {
    return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
  }

  /** What {@code *} means. */
  public List<Column> recordColumns() {
    return columns.stream().filter(Column::inRecord).toList();
  }

  /** The columns that hold case-insensitive terms folded. Every write fills them. */
  public List<Column> foldedColumns() {
    return columns.stream().filter(Column::isFolded).toList();
  }

  /** The column that a folded one is made from. Any other stands for itself. */
  public Column unfolded(Column column) {
    return columns.stream()
        .filter(source -> Column.foldedName(source.name()).equals(column.name()))
        .findFirst()
        .orElse(column);
  }

  /** The columns that an entity write stores: the record's, then the folded ones. */
  public List<Column> writtenColumns() {
    return Stream.concat(recordColumns().stream(), foldedColumns().stream()).toList();
  }

  /** The columns that only the user's own SQL writes. */
  public List<Column> extraColumns() {
    return columns.stream().filter(column -> !column.inRecord() && !column.isFolded()).toList();
  }

  /** The columns, and after them the token if the table has one. */
  public List<Column> withToken(List<Column> some) {
    return isSharded() ? Stream.concat(some.stream(), Stream.of(Column.TOKEN)).toList() : some;
  }

  /** The declared local indexes, then those that belong to the global ones. */
  public List<LocalIndex> indexesOnEachNode() {
    return Stream.concat(localIndexes.stream(), globalIndexes.stream().map(GlobalIndex::onEachNode))
        .toList();
  }

  public boolean isSharded() {
    return distribution instanceof Distribution.Sharded;
  }

  /** The key's columns, with those of a sub-key last; none for a replicated table. */
  public List<Column> shardKey() {
    return distribution instanceof Distribution.Sharded sharded ? sharded.key() : List.of();
  }

  /** The columns that give a row its sub-key; none unless the table's group is saltable. */
  public List<Column> subKey() {
    return shardKey().subList(mainKey().size(), shardKey().size());
  }

  /** The columns of the key without those of its sub-key. */
  public List<Column> mainKey() {
    return distribution instanceof Distribution.Sharded sharded
        ? sharded.key().subList(0, sharded.key().size() - sharded.subKeyParts())
        : List.of();
  }

  public boolean isSaltable() {
    return !subKey().isEmpty();
  }

  /** Present if the table's group is placed by range. */
  public Optional<Distribution.Ranged> ranged() {
    return distribution instanceof Distribution.Sharded sharded
        ? sharded.ranged()
        : Optional.empty();
  }

  /** The id that holds its row's token, if the table has one. */
  public Optional<Column> routedId() {
    return distribution instanceof Distribution.Sharded sharded
        ? sharded.routedId()
        : Optional.empty();
  }

  /** The routed id as a proof sees it: a unique global index, though it needs no entries. */
  public Optional<GlobalIndex> routedIdAsIndex() {
    return routedId().map(id -> new GlobalIndex(RESERVED_PREFIX + id.name(), List.of(id), true));
  }

  /** Whatever leads from a value to the keys of the rows that have it. */
  public List<GlobalIndex> routingIndexes() {
    return Stream.concat(
            routedIdAsIndex().stream(), globalIndexes.stream().filter(GlobalIndex::isReadable))
        .toList();
  }

  /** The name of the table's group; none for a replicated table. */
  public Optional<String> group() {
    return distribution instanceof Distribution.Sharded sharded
        ? Optional.of(sharded.group())
        : Optional.empty();
  }

  /** The name is enough, and plans look tables up often. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
