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
public interface Database extends Transactions, AutoCloseable {
  /** Forms the cluster and creates its tables and indexes. It changes nothing that exists. */
  void createSchema();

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

  /**
   * How far the messages, saga steps and index changes are behind, together. It asks every node.
   */
  Lag outboxLag();

  /**
   * What this client knows of each node. It sends nothing, so a probe may call it often.
   *
   * @throws ClusterException if the cluster lacks tables of this model
   */
  List<NodeHealth> health();

  /** The names of the nodes, as errors and {@link CallReport}s give them. */
  List<String> nodes();

  /** Stops background work and closes the pools that were opened from URLs. */
  @Override
  void close();

  /** A job for one node. The connection is in auto-commit mode, and is closed afterwards. */
  @FunctionalInterface
  interface NodeJob<T> {
    T run(String node, Connection connection) throws SQLException;
  }
}
