package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.PartialWriteException;
import io.shardsmith.runtime.WriteOutcome;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.transaction.Call;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListSet;

/** Runs the application's own JDBC on every node. */
final class NodeJobs {
  private NodeJobs() {}

  static <T> Map<String, T> run(Call call, Database.NodeJob<T> job) {
    if (call.transaction() != null) {
      throw new CrossShardException("it works on every node; call it outside a transaction");
    }
    List<Node> nodes = call.map().nodes();
    var finished = new ConcurrentSkipListSet<String>();
    var unfinished = new ConcurrentSkipListSet<String>();
    List<T> results;
    try {
      results =
          Parallel.map(
              nodes,
              node -> {
                try (Session session = call.visit(node).borrowForFanOut(call.watch())) {
                  unfinished.add(node.name());
                  T result = session.lend(job);
                  unfinished.remove(node.name());
                  finished.add(node.name());
                  return result;
                }
              });
    } catch (DatabaseException | DeadlineExceededException e) {
      if (finished.isEmpty() && unfinished.isEmpty()) {
        throw e;
      }
      // A job commits as it goes, so its failure must not read as one that stored nothing.
      throw new PartialWriteException(
          new WriteOutcome(List.copyOf(finished), List.copyOf(unfinished), List.of(), List.of()),
          e);
    }
    var byNode = new LinkedHashMap<String, T>();
    nodes.forEach(node -> byNode.put(node.name(), results.get(byNode.size())));
    return byNode;
  }
}
