package io.shardsmith.admin.move;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.dialect.LogEntry;
import io.shardsmith.admin.move.dialect.Meter;
import io.shardsmith.admin.move.dialect.Rows;
import io.shardsmith.admin.move.dialect.Selection;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.replication.ReplicaLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The target's copy of the rows that are moving. Until the flip, only the mover writes to it. */
final class Copy {
  private final AdminCluster cluster;
  private final Fence fence;
  private final Rows rows;
  private final Node source;
  private final Node target;
  private final List<Selection> moving;

  Copy(AdminCluster cluster, Fence fence, Node source, Node target, List<Selection> moving) {
    this.cluster = cluster;
    this.fence = fence;
    this.rows = Rows.of(cluster.vendor().dialect());
    this.source = source;
    this.target = target;
    this.moving = moving;
  }

  /** Each part commits whole, so one of which the target has a row is not copied again. */
  void fill(String task, Throttle throttle) {
    var lacking = new ArrayList<List<Selection>>();
    long done = 0;
    long total = 0;
    for (List<Selection> part : rows.parts(moving)) {
      long count = source.run(session -> part.stream().mapToLong(it -> it.count(session)).sum());
      total += count;
      if (target.run(session -> part.stream().anyMatch(it -> it.exists(session)))) {
        done += count;
      } else if (count > 0) {
        lacking.add(part);
      }
    }
    var pace = new Pace(cluster, task, done, total, throttle);
    for (List<Selection> part : lacking) {
      directly(
          source,
          snapshot -> {
            beginSnapshot(snapshot);
            directly(
                target, session -> fence.write(session, to -> rows.copy(snapshot, to, part, pace)));
          });
      part.forEach(it -> target.use(session -> rows.analyze(session, it.table())));
    }
  }

  /** Applies the changes that the source has logged, and returns how many there were. */
  long drain() {
    return inSnapshot(snapshot -> apply(snapshot, Watch.NONE, this::forget));
  }

  /** The last round, which leaves the log to be emptied once writers no longer wait. */
  void drainRest(Watch watch) {
    inSnapshot(snapshot -> apply(snapshot, watch, _ -> {}));
  }

  /**
   * Brings the copy to one snapshot of the source, and compares the two.
   *
   * @return a table that differs
   */
  Optional<String> findDifference() {
    return inSnapshot(snapshot -> {
      apply(snapshot, Watch.NONE, this::forget);
      try (Session copied = target.endpoint().borrow(Watch.NONE)) {
        rows.beginSnapshot(copied);
        for (Selection some : moving) {
          List<Rows.Checksum> both =
              Parallel.map(List.of(snapshot, copied), session -> rows.checksum(session, some));
          if (!both.getFirst().equals(both.getLast())) {
            return Optional.of(some.table().id());
          }
        }
      }
      return Optional.empty();
    });
  }

  /**
   * Replaces each changed row by what the snapshot has, so the order of changes does not matter.
   */
  private long apply(Session snapshot, Watch watch, Consumer<List<LogEntry>> applied) {
    List<LogEntry> first = LogEntry.page(snapshot, Long.MIN_VALUE, rows.keysAtOnce());
    if (first.size() == rows.keysAtOnce()) {
      // A unique value may have passed from a row of a later page to one of an earlier page.
      eachPage(
          snapshot,
          first,
          watch,
          page -> fence.write(target, to -> rows.deleteNamed(to, moving, page)));
    }
    return eachPage(
        snapshot,
        first,
        watch,
        page -> {
          fence.write(
              target,
              to -> {
                rows.deleteNamed(to, moving, page);
                rows.copy(snapshot, to, rows.changedIn(moving, page), Meter.NONE);
              });
          applied.accept(page);
        });
  }

  private long eachPage(
      Session snapshot, List<LogEntry> first, Watch watch, Consumer<List<LogEntry>> work) {
    long count = 0;
    for (List<LogEntry> page = first; !page.isEmpty(); ) {
      watch.check(target.name());
      work.accept(page);
      count += page.size();
      page =
          page.size() < rows.keysAtOnce()
              ? List.of()
              : LogEntry.page(snapshot, page.getLast().id(), rows.keysAtOnce());
    }
    return count;
  }

  private void forget(List<LogEntry> applied) {
    fence.write(source, session -> rows.forget(session, applied));
  }

  private <R> R inSnapshot(Function<Session, R> work) {
    return source.run(snapshot -> {
      beginSnapshot(snapshot);
      return work.apply(snapshot);
    });
  }

  /** The target first gets every replicated row that the snapshot's rows may name. */
  private void beginSnapshot(Session snapshot) {
    rows.beginSnapshot(snapshot);
    long replicated = ReplicaLog.applied(snapshot);
    if (target.replicated() < replicated) {
      cluster.catchUp(target, replicated);
    }
  }

  /**
   * A pooler may limit how long a statement runs, so the bulk goes past it where there is a way.
   */
  private void directly(Node node, Consumer<Session> work) {
    String address = node.member().directAddress();
    if (address == null) {
      node.use(work);
      return;
    }
    try (Endpoint direct = cluster.connect(node.name(), address)) {
      if (!NamedLocks.reachSameDatabase(node.endpoint(), direct)) {
        throw new ClusterException("the direct address of " + node.name() + " is another database");
      }
      try (Session session = direct.borrow(Watch.NONE)) {
        work.accept(session);
      }
    }
  }
}
