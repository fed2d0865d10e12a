package io.shardsmith.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.CursorReader;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.KeyChange;
import io.shardsmith.runtime.spi.query.KeyChange.Member;
import io.shardsmith.runtime.spi.query.KeyChange.Reference;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.value.KeyCodec;
import io.shardsmith.runtime.vendor.Vendor;
import java.nio.ByteBuffer;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that change their key together, read under their locks. */
final class Family {
  private final Session session;
  private final KeyChange<?> change;
  private final int limit;
  private final Map<Identity, Relative> rows = new LinkedHashMap<>();

  /** Rows of one table, none of which refers to another of them. */
  record Generation(Member member, List<RowImage> rows) {}

  private record Identity(String table, ByteBuffer primaryKey) {}

  private record Relative(Member member, RowImage row) {}

  /** With a {@code limit} to the rows that it may hold in memory. */
  Family(Session session, KeyChange<?> change, int limit) {
    this.session = session;
    this.change = change;
    this.limit = limit;
  }

  /** Locks the row with the primary key of {@code given}, and returns it as it is stored. */
  Optional<RowImage> lockHead(RowImage given) {
    Member first = change.members().getFirst();
    List<@Nullable Object[]> key = RowImage.primaryKeys(first.table(), List.of(given));
    return lock(first, first.table().primaryKey(), key).rows().stream().findFirst();
  }

  /** Locks the rows that belong to the head, and returns all, with parents before children. */
  List<Generation> lockRest(RowImage head) {
    Member first = change.members().getFirst();
    if (change.wholeKey()) {
      List<@Nullable Object[]> key = RowImage.primaryKeys(first.table(), List.of(head));
      change.members().stream()
          .skip(1)
          .forEach(member -> lock(member, member.table().shardKey(), key));
    } else {
      lockDescendants(new Generation(first, List.of(head)));
    }
    List<Generation> generations = parentsFirst();
    generations.stream()
        .map(it -> it.member().table())
        .distinct()
        .forEach(this::requireNoOtherColumns);
    return generations;
  }

  private void lockDescendants(Generation head) {
    Deque<Generation> pending = new ArrayDeque<>(List.of(head));
    while (!pending.isEmpty()) {
      Generation parents = pending.remove();
      Table table = parents.member().table();
      List<@Nullable Object[]> keys = RowImage.primaryKeys(table, parents.rows());
      for (Member member : change.members()) {
        for (Reference reference : member.references()) {
          if (reference.target().name().equals(table.name()) && !keys.isEmpty()) {
            pending.add(lock(member, reference.columns(), keys));
          }
        }
      }
    }
  }

  /** Locks the rows with these values, and returns those that were not yet in the family. */
  private Generation lock(Member member, List<Column> by, List<@Nullable Object[]> values) {
    Vendor vendor = session.vendor();
    Table table = member.table();
    List<Column> columns = table.columns();
    String select =
        "select %s, %s from %s where (%s) "
            .formatted(
                vendor.quoteAll(columns),
                Table.TOKEN_COLUMN,
                vendor.quote(table.name()),
                vendor.quoteAll(by));
    InList wanted = InList.in(values, by.stream().map(Column::type).toArray(SqlType[]::new));
    List<RowImage> added = new ArrayList<>();
    for (RowImage row :
        session.query(
            BoundSql.of(vendor, out -> out.text(select).inList(wanted).text(" for update")),
            limit,
            CursorReader.all(result -> RowImage.withToken(result, columns)))) {
      Identity identity = identity(table, row, table.primaryKey()).orElseThrow();
      if (rows.putIfAbsent(identity, new Relative(member, row)) == null) {
        added.add(row);
      }
    }
    if (rows.size() > limit) {
      throw new LimitExceededException(limit);
    }
    return new Generation(member, added);
  }

  /** A column that a newer model added would lose its values in the copy. */
  private void requireNoOtherColumns(Table table) {
    BoundSql none =
        BoundSql.system("select * from " + session.vendor().quote(table.name()) + " where false");
    int count = session.query(none, result -> countBesideToken(result.resultSet().getMetaData()));
    if (count != table.columns().size()) {
      throw new ClusterException(
          "table "
              + table.name()
              + " has columns that this model lacks, and they cannot be copied");
    }
  }

  /** A table that is being adopted may hide its token from {@code *}. */
  private static int countBesideToken(ResultSetMetaData columns) throws SQLException {
    int count = 0;
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      count += columns.getColumnName(i).equalsIgnoreCase(Table.TOKEN_COLUMN) ? 0 : 1;
    }
    return count;
  }

  private List<Generation> parentsFirst() {
    Map<Identity, List<Identity>> children = new HashMap<>();
    Map<Identity, Integer> unplacedParents = new HashMap<>();
    rows.forEach((identity, relative) -> {
      for (Reference reference : relative.member().references()) {
        identity(reference.target(), relative.row(), reference.columns())
            .filter(rows::containsKey)
            .ifPresent(parent -> {
              children.computeIfAbsent(parent, _ -> new ArrayList<>()).add(identity);
              unplacedParents.merge(identity, 1, Integer::sum);
            });
      }
    });
    List<Generation> generations = new ArrayList<>();
    List<Identity> ready =
        rows.keySet().stream().filter(id -> !unplacedParents.containsKey(id)).toList();
    while (!ready.isEmpty()) {
      generations.addAll(byTable(ready));
      List<Identity> next = new ArrayList<>();
      for (Identity placed : ready) {
        for (Identity child : children.getOrDefault(placed, List.of())) {
          if (unplacedParents.computeIfPresent(child, (_, left) -> left == 1 ? null : left - 1)
              == null) {
            next.add(child);
          }
        }
      }
      ready = next;
    }
    if (!unplacedParents.isEmpty()) {
      throw new InvalidValueException(
          "the rows refer to each other in a circle; set one of those references to null first");
    }
    return generations;
  }

  private List<Generation> byTable(List<Identity> identities) {
    Map<String, Generation> byTable = new LinkedHashMap<>();
    for (Identity identity : identities) {
      Relative relative = requireNonNull(rows.get(identity));
      byTable
          .computeIfAbsent(
              identity.table(), _ -> new Generation(relative.member(), new ArrayList<>()))
          .rows()
          .add(relative.row());
    }
    return List.copyOf(byTable.values());
  }

  /** The row of {@code table} whose primary key these columns hold; none if one is null. */
  private static Optional<Identity> identity(Table table, RowImage row, List<Column> columns) {
    List<SqlType> types = table.primaryKey().stream().map(Column::type).toList();
    return Optional.ofNullable(KeyCodec.encode(types, row.valuesOf(columns)))
        .map(bytes -> new Identity(table.name(), ByteBuffer.wrap(bytes)));
  }
}
