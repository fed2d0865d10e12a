package io.shardsmith.admin.access;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.engine.Engine;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A client that relays for one eventual index, so that a command needs no running application. */
public final class EventualUpkeep implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(25);
  private static final Duration PATIENCE_WITH_FAILURES = Duration.ofMinutes(1);

  private final AdminCluster cluster;
  private final GlobalIndex index;
  private final Engine engine;
  private final EventualIndexes eventual;

  public EventualUpkeep(AdminCluster cluster, GlobalIndex index) {
    this.cluster = cluster;
    this.index = index;
    // A client is refused unless it knows every index of its tables.
    List<GlobalIndex> all =
        cluster.readModel().indexes().stream()
            .filter(it -> it.table().name().equals(index.table().name()))
            .filter(it -> cluster.map().indexes().exists(IndexState.signatureOf(it)))
            .toList();
    this.engine = new Engine(cluster.config(), modelWith(all));
    this.eventual = new EventualIndexes(modelWith(List.of(index)), engine.outbox());
  }

  /** Gives the rows their entries, and returns once they have them. */
  public void fill(List<RowImage> rows) {
    Table table = index.table();
    write(
        rows,
        RowImage::token,
        (call, transaction, branch, own) ->
            eventual.changed(
                call,
                transaction,
                branch,
                table,
                own.stream().map(row -> row.valuesOf(table.primaryKey())).toList()));
  }

  /**
   * Has entries removed, and those that their rows need sent again.
   *
   * @param entries with the columns of the entry table
   */
  public void mend(List<RowImage> entries, ToLongFunction<RowImage> rowToken) {
    write(
        entries,
        rowToken,
        (call, transaction, branch, own) ->
            eventual.resend(
                call,
                transaction,
                branch,
                index,
                own.stream().<@Nullable Object[]>map(entry -> entry.values().toArray()).toList()));
  }

  /** Waits until every change that has committed by now has reached its entry. */
  public void catchUp() {
    long start = System.nanoTime();
    while (true) {
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      Lag lag = requireNonNull(eventual.lag().get(index.name()));
      if (lag.pending() == 0 || lag.age().compareTo(waited) < 0) {
        return;
      }
      if (lag.failing() > 0 && waited.compareTo(PATIENCE_WITH_FAILURES) > 0) {
        throw new ClusterException(
            "updates of index " + index.name() + " keep failing; status says why");
      }
      cluster.pause(PAUSE);
    }
  }

  @Override
  public void close() {
    engine.close();
  }

  /** Work on the node of some rows. */
  private interface OnNode<T> {
    void write(Call call, Transaction transaction, Branch branch, List<T> items);
  }

  private <T> void write(List<T> items, ToLongFunction<T> rowToken, OnNode<T> work) {
    String group = requireNonNull(index.table().group()).name();
    cluster.attempt(_ ->
        engine
            .outbox()
            .runner()
            .run(
                "Admin",
                RouteKind.KEYS,
                call -> {
                  items.stream()
                      .collect(
                          Collectors.groupingBy(
                              item -> call.map().group(group).ownerOf(rowToken.applyAsLong(item))))
                      .forEach((owner, own) ->
                          call.atomically(transaction -> {
                            work.write(call, transaction, transaction.on(call, owner), own);
                            return own;
                          }));
                  return items;
                }));
    catchUp();
  }

  private Model modelWith(List<GlobalIndex> indexes) {
    return new Model(List.of(index.table()), List.of(), indexes, List.of(), () -> "");
  }
}
