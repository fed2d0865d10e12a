package io.shardsmith.runtime.index;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.value.KeyCodec;
import io.shardsmith.runtime.vendor.Citus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps unique indexes exact, in the rows' own transaction, which Citus commits in two phases.
 *
 * <p>Those commits reach the workers one after another, so what one worker shows proves nothing
 * about another. An entry's primary key therefore decides alone, and no entry may outlive its row.
 * The term that a row holds is noted in a colocated table, which commits with the row: an upsert
 * could not otherwise tell which term it overwrote.
 */
final class CitusUpdate implements IndexUpdate {
  private final Table table;
  private final List<Index> indexes;
  private final UUID stamp;
  private final List<SqlType> keyTypes;

  CitusUpdate(Table table, List<Index> indexes, UUID stamp) {
    this.table = table;
    this.indexes = indexes;
    this.stamp = stamp;
    this.keyTypes = table.primaryKey().stream().map(Column::type).toList();
  }

  /** Citus locks rows only in a statement that has one shard. */
  @Override
  public List<RowImage> lockRows(Session session, List<@Nullable Object[]> primaryKeys) {
    int position = table.primaryKey().indexOf(Citus.distributionColumn(table));
    // Sorted, so that two writers take their locks in one order.
    var byShardKey = new TreeMap<Term, List<@Nullable Object[]>>();
    for (@Nullable Object[] key : primaryKeys) {
      Term shardKey = encode(List.of(keyTypes.get(position)), key[position]);
      byShardKey.computeIfAbsent(shardKey, _ -> new ArrayList<>()).add(key);
    }
    var locked = new ArrayList<RowImage>();
    for (List<@Nullable Object[]> keys : byShardKey.values()) {
      for (int from = 0; from < keys.size(); from += Citus.MOST_LISTED_ROWS) {
        int to = Math.min(keys.size(), from + Citus.MOST_LISTED_ROWS);
        locked.addAll(IndexedRows.lock(session, table, indexes, keys.subList(from, to)));
      }
    }
    return locked;
  }

  /** Finds the rows, locks them key by key, and keeps those that still match. */
  @Override
  public List<@Nullable Object[]> lockAcrossKeys(
      Session session, BoundSql targets, Function<BoundSql, List<@Nullable Object[]>> read) {
    String text = targets.text().substring(0, targets.text().lastIndexOf(" for update"));
    var unlocked = new BoundSql(text, targets.binds(), targets.values());
    Set<Term> locked = byIdentity(lockRows(session, read.apply(unlocked))).keySet();
    return locked.isEmpty()
        ? List.of()
        : read.apply(unlocked).stream()
            .filter(key -> locked.contains(encode(keyTypes, key)))
            .toList();
  }

  @Override
  public void record(Branch branch, List<RowImage> before, List<RowImage> after) {
    Map<Term, RowImage> present = byIdentity(after);
    Map<Term, RowImage> written = byIdentity(before);
    written.putAll(present);
    for (Holdings holdings : written.isEmpty() ? List.<Holdings>of() : holdings(branch)) {
      holdings.replace(holdings.read(written), present);
    }
  }

  @Override
  public void insert(Branch branch, BoundSql statement, RowImage row) {
    branch.session().update(statement);
    holdings(branch).forEach(holdings -> holdings.replace(List.of(), byIdentity(List.of(row))));
  }

  @Override
  public void claim() {
    // The entries were written with the rows.
  }

  @Override
  public void claimOrHandOver() {
    // The old rows gave their terms up before the new ones took them.
  }

  private List<Holdings> holdings(Branch branch) {
    return indexes.stream()
        .filter(index -> index.definition().unique())
        .map(index -> new Holdings(branch.session(), index, stamp))
        .toList();
  }

  private Map<Term, RowImage> byIdentity(List<RowImage> rows) {
    var identified = new HashMap<Term, RowImage>();
    rows.forEach(row -> identified.put(encode(keyTypes, row.valuesOf(table.primaryKey())), row));
    return identified;
  }

  private static Term encode(List<SqlType> types, @Nullable Object key) {
    return new Term(requireNonNull(KeyCodec.encode(types, key)));
  }
}
