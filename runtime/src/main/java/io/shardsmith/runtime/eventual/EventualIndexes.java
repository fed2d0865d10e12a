package io.shardsmith.runtime.eventual;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.outbox.Letter;
import io.shardsmith.runtime.outbox.Outbox;
import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.outbox.Receiver;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Looks terms up in a model's eventual indexes, and notes the rows that writes change. */
public final class EventualIndexes {
  /** Keeps the work for one note small. */
  private static final int MOST_KEYS_IN_A_NOTE = 100;

  private final Outbox outbox;
  private final List<Receiver> receivers = new ArrayList<>();
  private final Map<String, Entries> byGroup = new HashMap<>();
  private final Map<String, Entries> byName = new TreeMap<>();
  private final Map<String, List<Entries>> byTable = new HashMap<>();

  public EventualIndexes(Model model, Outbox outbox) {
    this.outbox = outbox;

    for (GlobalIndex index :
        model.globalIndexes().stream().filter(GlobalIndex::isEventual).toList()) {
      var entries = new Entries(index);
      byName.put(index.name(), entries);
      byGroup.put(SystemTables.entryTableOf(index), entries);
      byTable.computeIfAbsent(index.table().name(), _ -> new ArrayList<>()).add(entries);
      receivers.addAll(List.of(entries, new ChangedRows(index, entries)));
    }
  }

  /** What keeps the entries, once the outbox relays to it. */
  public List<Receiver> receivers() {
    return receivers;
  }

  /** Whether writes to the table must call {@link #changed}. */
  public boolean follow(Table table) {
    return byTable.containsKey(table.name());
  }

  /** Notes, in the transaction that wrote them, the primary keys of rows that may have changed. */
  public void changed(
      Call call,
      Transaction transaction,
      Branch branch,
      Table table,
      List<@Nullable Object[]> primaryKeys) {
    List<Entries> indexes =
        byTable.getOrDefault(table.name(), List.of()).stream()
            .filter(it -> call.map().indexes().exists(it.signature()))
            .toList();
    if (indexes.isEmpty()) {
      return;
    }

    var byPlace = new HashMap<Place, List<@Nullable Object[]>>();
    for (@Nullable Object[] key : primaryKeys) {
      byPlace.computeIfAbsent(ChangedRows.placeOf(table, key), _ -> new ArrayList<>()).add(key);
    }
    var notes = new ArrayList<Letter>();
    byPlace.forEach((Place place, List<@Nullable Object[]> keys) -> {
      for (int from = 0; from < keys.size(); from += MOST_KEYS_IN_A_NOTE) {
        byte[] payload =
            Tuples.encode(
                table.primaryKey(), keys, from, Math.min(keys.size(), from + MOST_KEYS_IN_A_NOTE));
        for (Entries entries : indexes) {
          notes.add(Letter.alone(place, place, ChangedRows.kindOf(entries.name()), payload));
        }
      }
    });
    outbox.send(transaction, branch, notes);
  }

  /**
   * Has these entries removed, and whatever their rows need sent again, whatever was sent before.
   */
  public void resend(
      Call call,
      Transaction transaction,
      Branch branch,
      GlobalIndex index,
      List<@Nullable Object[]> wrong) {
    Entries entries = requireNonNull(byName.get(index.name()));
    List<Column> columns = requireNonNull(index.entries()).columns();
    List<@Nullable Object[]> keys = new ArrayList<>();
    wrong.forEach(entry -> keys.add(Tuples.pick(index.table().primaryKey(), columns, entry)));
    outbox.send(
        transaction, branch, new ChangedRows(index, entries).disown(branch.session(), wrong));
    changed(call, transaction, branch, index.table(), keys);
  }

  /** Deletes all that a node holds for an index, but for its entries. */
  public static void forget(Session session, GlobalIndex index) {
    for (String kind : kindsOf(index.name())) {
      session.update(BoundSql.system("delete from shardsmith_outbox where kind = ?", kind));
    }
    session.update(
        BoundSql.system("delete from shardsmith_indexed where index_name = ?", index.name()));
  }

  /** The kinds of the letters that keep an index. */
  public static List<String> kindsOf(String index) {
    return List.of(ChangedRows.kindOf(index), Entries.kindOf(index));
  }

  /** Refuses a route to an index's entries where they could mislead more than by their lag. */
  public void requireReadable(Call call, Route route) {
    if (byGroup.isEmpty()) {
      return;
    }
    Entries entries =
        switch (route) {
          case Route.Key key -> byGroup.get(key.group().name());
          case Route.Keys keys -> byGroup.get(keys.group().name());
          case Route.AnyOf(List<Route> routes) -> {
            routes.forEach(part -> requireReadable(call, part));
            yield null;
          }
          default -> null;
        };
    if (entries != null && !isReady(call, entries)) {
      throw new ClusterException(
          "eventual index " + entries.name() + " is not built; run build-index");
    }
  }

  /**
   * The tokens of the rows that had these terms lately, or nothing if every node is to be asked.
   */
  public Optional<Set<Long>> lookUp(Call call, Route.Terms route) {
    Entries entries = requireNonNull(byName.get(route.index().name()));
    return isReady(call, entries) ? entries.rowTokens(call, route.terms()) : Optional.empty();
  }

  /** The lag of each index. */
  public Map<String, Lag> lag() {
    Map<String, Lag> byKind = byName.isEmpty() ? Map.of() : outbox.lag("indexLag");
    var lags = new TreeMap<String, Lag>();
    byName.keySet().forEach(name -> lags.put(name, lagOf(name, byKind)));
    return lags;
  }

  /** One index's part of the outbox's lag. */
  public static Lag lagOf(String index, Map<String, Lag> byKind) {
    return kindsOf(index).stream()
        .map(kind -> byKind.getOrDefault(kind, Lag.NONE))
        .reduce(Lag.NONE, Lag::plus);
  }

  private static boolean isReady(Call call, Entries entries) {
    if (call.transaction() != null) {
      throw new CrossShardException(
          "eventual index "
              + entries.name()
              + " would not show this transaction's writes; read it outside");
    }
    return call.map().indexes().isReady(entries.signature());
  }
}
