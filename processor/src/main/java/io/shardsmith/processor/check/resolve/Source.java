package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One use of a table, a CTE, a derived table or a function. Compared by identity. */
public final class Source {

  /** Where the rows come from. */
  public sealed interface Rows {
    record Stored(Table table) implements Rows {}

    /** A derived table or a CTE. */
    record Computed(Query query) implements Rows {}

    /** A recursive CTE, as its own query reads it. */
    record Recursion(Query query) implements Rows {}

    /** A function, whose columns are known only if the query lists them. */
    record Function(boolean open) implements Rows {}

    /** The columns that a full join's {@code using} merges, or an upsert's {@code excluded}. */
    record Implied() implements Rows {}
  }

  private final FromItem item;
  private final String name;
  private final Rows rows;
  private final List<Attribute> attributes = new ArrayList<>();

  Source(FromItem item, String name, Rows rows) {
    this.item = item;
    this.name = name;
    this.rows = rows;
  }

  public FromItem item() {
    return item;
  }

  /** What the statement calls it. */
  public String name() {
    return name;
  }

  public Rows rows() {
    return rows;
  }

  public Optional<Table> table() {
    return rows instanceof Rows.Stored(Table table) ? Optional.of(table) : Optional.empty();
  }

  public boolean isShardedTable() {
    return table().filter(Table::isSharded).isPresent();
  }

  public List<Attribute> attributes() {
    return Collections.unmodifiableList(attributes);
  }

  /** The attributes for some of a stored table's columns. */
  public List<Attribute> attributes(List<Column> columns) {
    return columns.stream().map(column -> named(column.name()).getFirst()).toList();
  }

  /** The attributes of the shard key; none unless it is a sharded table. */
  public List<Attribute> key() {
    return attributes(table().map(Table::shardKey).orElse(List.of()));
  }

  List<Attribute> named(String column) {
    return attributes.stream().filter(attribute -> attribute.name().equals(column)).toList();
  }

  /** What {@code *} means. */
  List<Attribute> starred() {
    return table().map(table -> attributes(table.recordColumns())).orElse(attributes());
  }

  boolean isOpen() {
    return rows instanceof Rows.Function(boolean open) && open;
  }

  Attribute add(String column, Typing typing) {
    var attribute = new Attribute(this, column, typing);
    attributes.add(attribute);
    return attribute;
  }
}
