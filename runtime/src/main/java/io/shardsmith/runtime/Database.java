package io.shardsmith.runtime;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cluster of databases that answers as one. It is safe to share between threads.
 *
 * {@snippet :
 * try (Shop shop = ShardedShop.open(ClusterConfig.ofUrls(urlA, urlB))) {
 *   shop.createSchema();
 *   shop.useTransaction(() -> {
 *     shop.customers().add(customer);
 *     shop.orders().add(order);
 *   });
 * }
 * }
 */
public interface Database extends AutoCloseable {
  /** Forms the cluster and creates its tables and indexes. It changes nothing that exists. */
  void createSchema();

  /**
   * Runs {@code body} once, in a transaction that commits when it returns and rolls back when it
   * throws.
   *
   * <p>The transaction belongs to the calling thread, and binds to the first shard key that the
   * body uses. Reading a replicated table does not bind. A nested call joins the outer transaction.
   * After an SQL error the transaction can only roll back, even if the body catches that error.
   *
   * @throws CrossShardException if the body touches a second key, even one on the same node
   * @throws RetryableException if it was rolled back, and running it again may succeed
   * @throws OutcomeUnknownException if the reply to its commit was lost
   */
  <T extends @Nullable Object, X extends Exception> T inTransaction(Work<T, X> body) throws X;

  /** As {@link #inTransaction}, for a body without a result. */
  default <X extends Exception> void useTransaction(Action<X> body) throws X {
    this.<@Nullable Void, X>inTransaction(() -> {
      body.run();
      return null;
    });
  }

  /**
   * Runs {@code body}, whose calls must all end within {@code limit} from now. A statement that is
   * still running then is cancelled on its node.
   *
   * @throws DeadlineExceededException from the call that runs out of time
   */
  <T extends @Nullable Object, X extends Exception> T withDeadline(Duration limit, Work<T, X> body)
      throws X;

  /**
   * Runs the caller's own JDBC on every node in parallel, and returns the results by node name.
   * Nothing that the job does is routed or checked, and no global index or replicated copy follows
   * its writes.
   */
  <T> Map<String, T> onEachNode(NodeJob<T> job);

  /** How far each eventual index is behind its table, by the index's name. It asks every node. */
  Map<String, Lag> indexLag();

  /** The names of the nodes, as errors and {@link CallReport}s give them. */
  List<String> nodes();

  /** Stops background work and closes the pools that were opened from URLs. */
  @Override
  void close();

  /** A body with a result. Its checked exception keeps its type. */
  @FunctionalInterface
  interface Work<T extends @Nullable Object, X extends Exception> {
    T call() throws X;
  }

  /** A body without a result. */
  @FunctionalInterface
  interface Action<X extends Exception> {
    void run() throws X;
  }

  /** A job for one node. The connection is in auto-commit mode, and is closed afterwards. */
  @FunctionalInterface
  interface NodeJob<T> {
    T run(String node, Connection connection) throws SQLException;
  }
}
