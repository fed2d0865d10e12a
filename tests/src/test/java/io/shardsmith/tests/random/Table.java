package io.shardsmith.tests.random;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A table of a random schema, and its rows.
 *
 * @param group tables of one group are colocated; {@link #REPLICATED} for a replicated table
 * @param parent the table that it is colocated with, or null
 * @param columns the shard key's first, then the rest of the primary key
 */
record Table(
    String name,
    int group,
    String parent,
    List<Column> columns,
    List<Index> indexes,
    List<List<Object>> rows) {
  static final int REPLICATED = -1;

  enum Role {
    KEY,
    ID,
    REQUIRED,
    NULLABLE
  }

  record Column(String name, Type type, Role role) {
    boolean identifies() {
      return role == Role.KEY || role == Role.ID;
    }
  }

  /** A global index. */
  record Index(List<Column> term, boolean unique) {}

  boolean isReplicated() {
    return group == REPLICATED;
  }

  /** The first group, whose key is one integer, is placed by range if that is an int. */
  boolean isRangedRoot() {
    return group == 0 && parent == null && key().getFirst().type() == Type.INT;
  }

  /** The second group's key has two parts. If they identify its root, the last gives a sub-key. */
  boolean isSaltableRoot() {
    return group == 1 && parent == null && primaryKey().equals(key());
  }

  List<Column> key() {
    return columns.stream().filter(column -> column.role() == Role.KEY).toList();
  }

  List<Column> primaryKey() {
    return columns.stream().filter(Column::identifies).toList();
  }

  boolean isUnique(Column column) {
    return indexes.stream().anyMatch(index -> index.unique() && index.term().contains(column));
  }

  /** The name of its entity. */
  String entity() {
    return name.toUpperCase(Locale.ROOT);
  }

  static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.joining(", "));
  }
}
