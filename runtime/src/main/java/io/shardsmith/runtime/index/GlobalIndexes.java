package io.shardsmith.runtime.index;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.RangeMap;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import io.shardsmith.runtime.vendor.Citus;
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

/** Looks terms up, and keeps the entries in step with the rows that transactions write. */
public final class GlobalIndexes {
  /** Past this many entries more than terms, asking every node is cheaper than reading on. */
  private static final int MOST_ENTRIES = 1000;

  private static final Duration CLEANING = Duration.ofSeconds(1);
  private static final Duration SWEEPING = Duration.ofSeconds(30);

  private final Duration lockTimeout;
  private final boolean onCitus;
  private final Map<String, Index> byName = new HashMap<>();
  private final Map<String, List<Index>> byTable = new HashMap<>();
  private final Map<Index, Janitor> janitors = new HashMap<>();
  private final Map<String, Hints> hintsByName = new HashMap<>();

  public GlobalIndexes(Cluster cluster, Model model, Duration lockTimeout) {

    this.lockTimeout = lockTimeout;
    this.onCitus = cluster.vendor() instanceof Citus;
    for (GlobalIndex definition : model.globalIndexes()) {
      if (definition.isEventual()) {
        continue;
      }
      var index = new Index(definition, cluster.vendor());
      var janitor = new Janitor(index);
      byName.put(definition.name(), index);
      byTable.computeIfAbsent(definition.table().name(), _ -> new ArrayList<>()).add(index);
      if (onCitus) {
        continue;
      }
      janitors.put(index, janitor);
      if (definition.unique()) {
        hintsByName.put(definition.name(), new Hints(index));
      }
      repeat(cluster, index, "cleaning ", CLEANING, janitor::removeSuspects);
      repeat(cluster, index, "sweeping ", SWEEPING, janitor::sweep);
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
    if (onCitus && call.transaction() == null) {
      // Citus routes the statement itself. Only a transaction needs the key, to bind to it.
      return Optional.empty();
    }
    if (onCitus || !index.isReady(call)) {
      return askEveryNode(call, index, terms);
    }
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
    ApplicationTransaction transaction = call.transaction();
    if (transaction != null && !transaction.isDistributed()) {
      tokens.removeIf(token ->
          !transaction.isBoundTo(index.rowGroup(), token)
              && index
                  .withRows(call, terms.stream().map(it -> new Posting(it, token)).toList())
                  .isEmpty());
      if (tokens.isEmpty()) {
        // A snapshot can still hold a row whose entry is gone.
        transaction.keyWithSnapshot(index.rowGroup()).ifPresent(tokens::add);
      }
    }
    return Optional.of(tokens);
  }

  /** The hints for a route that is one unique term, if it is. */
  public Optional<Hints> hintsFor(Call call, Route.Terms route) {
    return route.terms().size() == 1
            && route.index().unique()
            && indexOf(route.index()).isReady(call)
        ? Optional.ofNullable(hintsByName.get(route.index().name()))
        : Optional.empty();
  }

  /** Starts the index work of a write to {@code table}. */
  public IndexUpdate update(Table table, Call call, Transaction transaction) {
    return onCitus
        ? new CitusUpdate(table, indexesOf(table), transaction.stamp())
        : new StampedUpdate(this, table, indexesOf(table), call, transaction);
  }

  /** Whether a delete must be recorded too, since no janitor would remove its entries. */
  public boolean areExact() {
    return onCitus;
  }

  /** Has the entries of these rows removed soon, if no row has their terms any more. */
  public void suspect(Table table, List<RowImage> rows) {
    if (!areExact()) {
      suspect(Postings.of(indexesOf(table), rows));
    }
  }

  void suspect(Postings postings) {
    postings.forEach((index, own) -> requireNonNull(janitors.get(index)).suspect(own));
  }

  Duration lockTimeout() {
    return lockTimeout;
  }

  private List<Index> indexesOf(Table table) {
    return byTable.getOrDefault(table.name(), List.of());
  }

  /** Stands in for an index that is not ready. A transaction's own rows are not yet visible. */
  private static Optional<Set<Long>> askEveryNode(Call call, Index index, Set<Term> terms) {
    ApplicationTransaction transaction = call.transaction();
    if (transaction != null && transaction.isDistributed()) {
      return Optional.empty();
    }
    Set<Posting> holders = index.holders(call, terms, MOST_ENTRIES);
    var tokens = new HashSet<Long>();
    holders.forEach(holder -> tokens.add(holder.rowToken()));
    if (transaction != null) {
      transaction.tokenIn(index.rowGroup()).ifPresent(tokens::add);
    }
    return holders.size() < MOST_ENTRIES ? Optional.of(tokens) : Optional.empty();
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

  private static void repeat(
      Cluster cluster, Index index, String job, Duration pause, Consumer<Call> work) {
    cluster
        .background()
        .repeat(
            job + index.definition().name(),
            pause,
            () -> {
              if (cluster.isReady()) {
                Call call = Call.inBackground(cluster.map());
                if (index.exists(call)) {
                  work.accept(call);
                }
              }
            });
  }
}
