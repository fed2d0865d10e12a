package io.shardsmith.runtime.spi;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.engine.Engine;
import io.shardsmith.runtime.spi.query.Shards;
import io.shardsmith.runtime.spi.schema.Model;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The base of each generated {@code ShardedX}, which adds the repositories. */
public abstract class GeneratedDatabase implements Database {
  private final Engine shards;

  /** Connects to the nodes, and refuses them unless they are one cluster that fits the model. */
  protected GeneratedDatabase(ClusterConfig config, Model model) {
    this.shards = new Engine(config, model);
  }

  static Engine engineOf(Database database) {
    if (database instanceof GeneratedDatabase generated) {
      return generated.shards;
    }
    throw new IllegalArgumentException(
        database.getClass().getName() + " is not a database that Shardsmith generated");
  }

  protected final Shards shards() {
    return shards;
  }

  @Override
  public final void createSchema() {
    shards.createSchema();
  }

  @Override
  public final <T extends @Nullable Object, X extends Exception> T inTransaction(
      TransactionOptions options, Work<T, X> body) throws X {
    return shards.inTransaction(options, body);
  }

  @Override
  public final <T extends @Nullable Object, X extends Exception> T inDistributedTransaction(
      TransactionOptions options, Work<T, X> body) throws X {
    return shards.inDistributedTransaction(options, body);
  }

  @Override
  public final <T extends @Nullable Object, X extends Exception> T inSavepoint(Work<T, X> body)
      throws X {
    return shards.inSavepoint(body);
  }

  @Override
  public final void afterCommit(Runnable hook) {
    shards.afterCommit(hook);
  }

  @Override
  public final <T extends @Nullable Object, X extends Exception> T withDeadline(
      Duration limit, Work<T, X> body) throws X {
    return shards.withDeadline(limit, body);
  }

  @Override
  public final <T> Map<String, T> onEachNode(NodeJob<T> job) {
    return shards.onEachNode(job);
  }

  @Override
  public final Map<String, Lag> indexLag() {
    return shards.indexLag();
  }

  @Override
  public final Lag outboxLag() {
    return shards.outboxLag();
  }

  @Override
  public final List<NodeHealth> health() {
    return shards.health();
  }

  @Override
  public final List<String> nodes() {
    return shards.nodes();
  }

  @Override
  public final void close() {
    shards.close();
  }
}
