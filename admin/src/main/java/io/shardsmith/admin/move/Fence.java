package io.shardsmith.admin.move;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.dialect.Guards;
import io.shardsmith.admin.move.dialect.Rows;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.Collections;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Keeps a mover that was paused from harming its successor. Each raises the nodes' generation when
 * it starts, and commits only where that is still its own.
 */
final class Fence {
  private final long generation;
  private final Rows rows;

  private Fence(long generation, Rows rows) {
    this.generation = generation;
    this.rows = rows;
  }

  static Fence raise(AdminCluster cluster) {
    long highest =
        Collections.max(
            Parallel.map(cluster.nodes(), node -> node.run(session -> read(session, ""))));
    // The catalog first, so that of two movers with one number only one goes on.
    var fence = new Fence(highest + 1, Rows.of(cluster.vendor().dialect()));
    fence.raiseOn(cluster.catalog());
    Parallel.forEach(
        cluster.nodes().stream()
            .filter(node -> node.number() != cluster.catalog().number())
            .toList(),
        fence::raiseOn);
    return fence;
  }

  Guards guardsOn(Node node) {
    return Guards.on(node, generation);
  }

  /**
   * Changes the node's own state. Its row is locked first, as clients do.
   *
   * @throws RetryableException if a lock is held for long, since writers may be queuing behind this
   */
  <R> R decide(Node node, Function<Session, R> work) {
    return node.run(session -> {
      session.begin();
      session.boundLockWaits(AdminCluster.LOCK_WAIT);
      require(session);
      R result = work.apply(session);
      session.commit();
      return result;
    });
  }

  /** As {@link #decide}, again and again until it gets its locks. */
  void change(Node node, Consumer<Session> work) {
    while (true) {
      try {
        decide(
            node,
            session -> {
              work.accept(session);
              return true;
            });
        return;
      } catch (NodeUnavailableException e) {
        throw e;
      } catch (RetryableException _) {
        Watch.NONE.pause(AdminCluster.LOCK_WAIT.dividedBy(2), node.name());
      }
    }
  }

  /** Writes rows past the guards. That may take long, so the node's row is locked last. */
  void write(Node node, Consumer<Session> work) {
    node.use(session -> write(session, work));
  }

  void write(Session session, Consumer<Session> work) {
    rows.beginUnguarded(session);
    work.accept(session);
    require(session);
    session.commit();
  }

  private void raiseOn(Node node) {
    BoundSql raise =
        BoundSql.system(
            "update shardsmith_node set generation = ? where generation < ?",
            generation,
            generation);
    if (node.run(session -> session.update(raise)) == 0) {
      throw superseded();
    }
  }

  /** Holds the node's row until the transaction ends. */
  void require(Session session) {
    if (read(session, " for update") != generation) {
      throw superseded();
    }
  }

  private static long read(Session session, String lock) {
    return session
        .list(
            BoundSql.system("select generation from shardsmith_node" + lock), row -> row.getLong(1))
        .getFirst();
  }

  private static ClusterException superseded() {
    return new ClusterException(
        "another command has taken over the moves, so this one has stopped");
  }
}
