package io.shardsmith.runtime.transaction;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.ShardMap;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.CursorReader;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.vendor.TwoPhase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finishes the prepared branches that other clients abandoned, and forgets settled decisions. */
public final class Recovery {
  private static final Duration PAUSE = Duration.ofSeconds(3);

  private final Cluster cluster;
  private Set<BranchId> seenLastTime = Set.of();

  public Recovery(Cluster cluster) {
    this.cluster = cluster;
  }

  public void runInBackground() {
    cluster
        .background()
        .repeat(
            "recovery of distributed transactions",
            PAUSE,
            () -> {
              if (cluster.isReady()) {
                runOnce();
              }
            });
  }

  /** A branch is touched only when it is seen a second time, so running commits are left alone. */
  public synchronized void runOnce() {
    ShardMap map = cluster.map();
    List<Node> all = map.nodes();
    List<Node> reachable = all.stream().filter(Node::isReachable).toList();
    var seen = new HashSet<BranchId>();
    Set<BranchId> old = seenLastTime;
    seenLastTime = seen;
    var failures = new ArrayList<ShardsmithException>();
    for (Node node : reachable) {
      attempt(
          failures,
          () -> {
            for (BranchId branch : preparedOn(node)) {
              seen.add(branch);
              if (old.contains(branch)) {
                attempt(failures, () -> finish(branch, node, reachable));
              }
            }
          });
    }
    if (reachable.size() == all.size()) {
      forgetSettled(map);
    }
    if (!failures.isEmpty()) {
      throw failures.getFirst();
    }
  }

  /** Trouble with one node or branch must not keep the others' rows locked. */
  private static void attempt(List<ShardsmithException> failures, Runnable work) {
    try {
      work.run();
    } catch (ShardsmithException e) {
      failures.add(e);
    }
  }

  private static void finish(BranchId branch, Node participant, List<Node> reachable) {
    Decisions.Verdict verdict =
        reachable.stream()
            .filter(node -> node.number() == branch.decider())
            .findFirst()
            .map(decider ->
                on(decider, session -> Decisions.verdictOn(session, branch.transaction())))
            .orElse(Decisions.Verdict.STILL_RUNNING);
    if (verdict == Decisions.Verdict.STILL_RUNNING) {
      return;
    }
    try (Session session = borrow(participant)) {
      TwoPhase sql = session.vendor().twoPhase();
      if (verdict == Decisions.Verdict.ROLLED_BACK) {
        requireCanRollBack(session, branch);
      }
      session.execute(
          branch.in(verdict == Decisions.Verdict.COMMITTED ? sql.commit() : sql.rollback()));
    } catch (DatabaseException e) {
      // Its owner or another client may have got there first.
      if (preparedOn(participant).contains(branch)) {
        throw e;
      }
    }
  }

  private static void requireCanRollBack(Session session, BranchId branch) {
    TwoPhase sql = session.vendor().twoPhase();
    String canRollBack = sql.canRollBack();
    if (canRollBack != null) {
      session.execute(requireNonNull(sql.start()));
      if (!session.query(BoundSql.system(branch.in(canRollBack)), Cursor::next)) {
        throw new DatabaseException(
            "an abandoned transaction keeps its locks until the database is restarted",
            session.node(),
            null,
            null);
      }
    }
  }

  /** A decision commits after all its branches are prepared, so one with none left is settled. */
  private static void forgetSettled(ShardMap map) {
    boolean more = true;
    while (more) {
      var decided = new HashMap<Node, List<UUID>>();
      map.nodes().forEach(node -> decided.put(node, on(node, Decisions::some)));
      decided.values().removeIf(List::isEmpty);
      if (decided.isEmpty() || !seesEveryBranch(map)) {
        return;
      }
      Set<UUID> unsettled =
          map.nodes().stream()
              .flatMap(node -> preparedOn(node).stream())
              .map(BranchId::transaction)
              .collect(Collectors.toSet());
      more = false;
      for (var ofNode : decided.entrySet()) {
        List<UUID> settled = ofNode.getValue().stream().filter(not(unsettled::contains)).toList();
        long deleted = on(ofNode.getKey(), session -> Decisions.delete(session, settled));
        more |= deleted > 0 && !Decisions.areAll(ofNode.getValue());
      }
    }
  }

  /** A client that misses a node, or cannot list its branches, would take them all for settled. */
  private static boolean seesEveryBranch(ShardMap map) {
    return on(map.catalog().node(), MapStore::state).membersVersion() <= map.members().version()
        && map.nodes().stream().allMatch(node -> on(node, node.endpoint()::preparesTransactions));
  }

  public static List<BranchId> preparedOn(Node node) {
    List<String> names =
        on(
            node,
            session ->
                session.query(
                    BoundSql.system(session.vendor().twoPhase().list()),
                    rows -> {
                      int last = rows.resultSet().getMetaData().getColumnCount();
                      return CursorReader.all(row -> row.getString(last)).read(rows);
                    }));
    return names.stream().flatMap(name -> BranchId.parse(name, node).stream()).toList();
  }

  private static <R> R on(Node node, Function<Session, R> work) {
    try (Session session = borrow(node)) {
      return work.apply(session);
    }
  }

  private static Session borrow(Node node) {
    return node.endpoint().borrowForUpkeep(Watch.NONE.within(PAUSE));
  }
}
