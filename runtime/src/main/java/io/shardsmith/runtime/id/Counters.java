package io.shardsmith.runtime.id;

import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.ShardMap;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reserves ranges of a node's id counter, so that no range is ever given out twice.
 *
 * <p>Every node also notes how far each other node has counted. A node that was restored from a
 * backup, lost commits in a failover or was replaced therefore carries on from where it was, as
 * long as one node that saw its last reservation still answers.
 */
final class Counters {
  private final ShardMap map;
  private final Watch watch;

  Counters(ShardMap map, Watch watch) {
    this.map = map;
    this.watch = watch;
  }

  /** Reserves on any node that answers. A range whose reply was lost is never used. */
  Block reserve(int size) {
    List<Node> candidates = new ArrayList<>(map.nodes());
    Collections.shuffle(candidates);
    candidates.sort(Comparator.comparing(node -> !node.isReachable()));
    for (Node issuer : candidates) {
      Optional<Block> block = reserveOn(issuer, size);
      if (block.isPresent()) {
        return block.get();
      }
    }
    throw new NodeUnavailableException(
        "no node could reserve ids", candidates.getLast().name(), null);
  }

  private Optional<Block> reserveOn(Node issuer, int size) {
    int number = issuer.number();
    List<Node> witnesses =
        map.nodes().stream().filter(node -> node.number() != number && node.isReachable()).toList();
    long floor =
        Parallel.map(witnesses, node -> ifItAnswers(node, session -> read(session, number)))
            .stream()
            .flatMap(Optional::stream)
            .reduce(Block.FIRST_COUNT, Math::max);
    Optional<Block> reserved =
        ifItAnswers(issuer, session -> advance(session, number, floor, size));
    reserved.ifPresent(block ->
        Parallel.forEach(witnesses, node -> ifItAnswers(node, session -> note(session, block))));
    return reserved;
  }

  private static Block advance(Session session, int issuer, long floor, int size) {
    while (true) {
      long seen = read(session, issuer);
      long start = Math.max(seen, floor);
      BoundSql compareAndSet =
          BoundSql.system(
              "update shardsmith_id set next_count = ? where issuer = ? and next_count = ?",
              start + size,
              issuer,
              seen);
      if (session.update(compareAndSet) == 1) {
        return new Block(issuer, start, start + size);
      }
    }
  }

  private static long note(Session session, Block block) {
    return session.update(
        BoundSql.system(
            "update shardsmith_id set next_count = greatest(next_count, ?) where issuer = ?",
            block.end(),
            block.issuer()));
  }

  /** The issuer's count as this node has it. It makes the row, so that an update finds one. */
  private static long read(Session session, int issuer) {
    BoundSql query =
        BoundSql.system("select next_count from shardsmith_id where issuer = ?", issuer);
    List<Long> counts = session.list(query, row -> row.getLong(1));
    if (!counts.isEmpty()) {
      return counts.getFirst();
    }
    SystemTables.insertUnlessPresent(
        session, BoundSql.system("insert into shardsmith_id values (?, 0)", issuer));
    return session.list(query, row -> row.getLong(1)).getFirst();
  }

  private <R> Optional<R> ifItAnswers(Node node, Function<Session, R> work) {
    try (Session session = node.endpoint().borrowForUpkeep(watch.within(Node.LEASE))) {
      return Optional.of(work.apply(session));
    } catch (RetryableException | OutcomeUnknownException | DeadlineExceededException _) {
      watch.check(node.name());
      return Optional.empty();
    }
  }
}
