package io.shardsmith.runtime.index;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.RangeMap;
import io.shardsmith.runtime.spi.query.Entity;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.IndexMaintainer;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.KeyedTransaction;
import io.shardsmith.runtime.transaction.Transaction;
import io.shardsmith.runtime.vendor.Vendor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks terms up, and keeps the entries in step with the rows that transactions write. */
public final class GlobalIndexes {
  /** Past this many entries more than terms, asking every node is cheaper than reading on. */
  private static final int MOST_ENTRIES = 1000;

  private static final Duration CLEANING = Duration.ofSeconds(1);
  private static final Duration SWEEPING = Duration.ofSeconds(30);

  private final Vendor vendor;
  private final Duration lockTimeout;
  private final Map<String, Index> byName = new HashMap<>();
  private final Map<String, List<Index>> byTable = new HashMap<>();
  private final Map<Index, Janitor> janitors = new HashMap<>();

  /** What one node's part of a write did to the terms of its rows. */
  public record TermChange(Postings gained, Postings lost) {}

  public GlobalIndexes(Cluster cluster, Model model, Duration lockTimeout) {
    this.vendor = cluster.vendor();
    this.lockTimeout = lockTimeout;
    for (GlobalIndex definition : model.globalIndexes()) {
      var index = new Index(definition, vendor);
      var janitor = new Janitor(index);
      byName.put(definition.name(), index);
      byTable.computeIfAbsent(definition.table().name(), _ -> new ArrayList<>()).add(index);
      janitors.put(index, janitor);
      repeat(cluster, "cleaning " + definition.name(), CLEANING, janitor::removeSuspects);
      repeat(cluster, "sweeping " + definition.name(), SWEEPING, janitor::sweep);
    }
  }

  /**
   * Returns the tokens of the rows that may have these terms, or nothing if there are too many to
   * list. In a transaction, a stale entry is never returned, since it would bind to the wrong key.
   */
  public Optional<Set<Long>> lookUp(Call call, Route.Terms route) {
    Index index = indexOf(route.index());
    var terms = new LinkedHashSet<Term>();
    route.terms().forEach(value -> index.termOf(value).ifPresent(terms::add));
    RangeMap<Owner> placement = index.entries().placement(call);
    var tokens = new HashSet<Long>();
    for (Optional<List<Long>> found :
        Batch.run(
            Batch.of(terms, term -> placement.ownerOf(term.token())),
            batch -> rowTokens(call, index, batch))) {
      if (found.isEmpty()) {
        return Optional.empty();
      }
      tokens.addAll(found.get());
    }
    KeyedTransaction transaction = call.transaction();
    if (transaction != null) {
      tokens.removeIf(token ->
          !transaction.isBoundTo(index.rowGroup(), token)
              && index
                  .withRows(call, terms.stream().map(it -> new Posting(it, token)).toList())
                  .isEmpty());
    }
    return Optional.of(tokens);
  }

  /** Adds the terms of an entity to {@code postings}. */
  public <E> void addTerms(Postings postings, Entity<E> entity, E row, long token) {
    for (IndexMaintainer<E> maintainer : entity.indexes()) {
      Index index = indexOf(maintainer.index());
      index
          .termOf(maintainer.termOf(row))
          .ifPresent(term -> postings.add(index, new Posting(term, token)));
    }
  }

  /** Locks the rows with these primary keys, and returns their terms. */
  public Postings lockRows(Session session, Table table, List<@Nullable Object[]> primaryKeys) {
    List<Index> indexes = requireNonNull(byTable.get(table.name()));
    String select =
        "select %s from %s where (%s) "
            .formatted(
                indexes.stream().map(Index::postingColumns).collect(joining(", ")),
                vendor.quote(table.name()),
                table.primaryKey().stream()
                    .map(it -> vendor.quote(it.name()))
                    .collect(joining(", ")));
    InList keys =
        InList.in(
            primaryKeys, table.primaryKey().stream().map(Column::type).toArray(SqlType[]::new));
    return session.query(
        BoundSql.of(vendor, out -> out.text(select).inList(keys).text(" for update")),
        rows -> {
          var postings = new Postings();
          while (rows.next()) {
            int column = 1;
            for (Index index : indexes) {
              index.readPosting(rows, column).ifPresent(posting -> postings.add(index, posting));
              column += index.postingWidth();
            }
          }
          return postings;
        });
  }

  /**
   * The first step of upkeep, on the rows' node: marks the transaction there if its rows gain
   * terms.
   *
   * @param before the terms of the written rows, read under their locks
   */
  public TermChange mark(
      Transaction transaction, Transaction.Branch branch, Postings before, Postings after) {
    var change = new TermChange(after.without(before), before.without(after));
    Optional<Posting> gained = change.gained().any();
    if (gained.isPresent() && branch.needsMarker()) {
      Markers.place(branch.session(), transaction.stamp(), gained.get().rowToken());
    }
    return change;
  }

  /** The second step, before the transaction commits: commits an entry for each gained term. */
  public void claim(Call call, Transaction transaction, List<TermChange> changes) {
    var gained = new Postings();
    var lost = new Postings();
    for (TermChange change : changes) {
      gained.addAll(change.gained());
      lost.addAll(change.lost());
    }
    transaction.afterEnd(committed -> suspect(committed ? lost : gained));
    gained.forEach((index, postings) ->
        new Claim(call, index, transaction.stamp(), lockTimeout).claim(postings));
  }

  /** Has the entries of these terms removed soon, if no row has them. */
  public void suspect(Postings postings) {
    postings.forEach((index, own) -> requireNonNull(janitors.get(index)).suspect(own));
  }

  private static Optional<List<Long>> rowTokens(Call call, Index index, Batch<Term> batch) {
    int limit = batch.items().size() + MOST_ENTRIES;
    Function<Session, List<Long>> read =
        session -> index.entries().rowTokens(session, batch.items(), limit);
    // A transaction may hold this node's only main connection.
    List<Long> tokens =
        call.transaction() == null
            ? call.read(batch.owner(), read)
            : call.upkeep(batch.owner(), read);
    return tokens.size() < limit ? Optional.of(tokens) : Optional.empty();
  }

  private Index indexOf(GlobalIndex definition) {
    return requireNonNull(byName.get(definition.name()));
  }

  private static void repeat(Cluster cluster, String name, Duration pause, Consumer<Call> work) {
    cluster
        .background()
        .repeat(
            name,
            pause,
            () -> {
              if (cluster.isReady()) {
                work.accept(Call.inBackground(cluster.map()));
              }
            });
  }
}
