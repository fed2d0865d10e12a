package io.shardsmith.admin.move;

import static java.util.stream.Collectors.toMap;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.move.dialect.LogEntry;
import io.shardsmith.admin.move.dialect.Rows;
import io.shardsmith.admin.move.dialect.Selection;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes one move through its steps. What the two nodes have recorded says how far it has come, and
 * every step can be repeated. Neither node may be giving leases.
 */
final class Relocation {
  private final Site site;
  private final AdminCluster cluster;
  private final Fence fence;
  private final Move move;
  private final Node source;
  private final Node target;

  Relocation(Site site) {
    this.site = site;
    this.cluster = site.cluster();
    this.fence = site.fence();
    this.move = site.move();
    this.source = site.source();
    this.target = site.target();
  }

  void run(Throttle throttle) {
    if (Site.owns(source, move)) {
      try {
        send(throttle);
      } catch (Site.Spoilt e) {
        abort();
        throw new ClusterException(
            "moving %s was undone, since %s; resume it, or abort it"
                .formatted(move, e.getMessage()));
      } catch (RuntimeException e) {
        thawAfter(e);
        throw e;
      }
    }
    finish(throttle);
  }

  /** Undoes it, unless the source has given the ranges up. */
  void abort() {
    if (!Site.owns(source, move)) {
      finish(Throttle.NONE);
      return;
    }
    // The source goes first, so that a half-emptied target is never taken for a half-filled one.
    if (site.stageOn(source).isPresent()) {
      site.report("undoing");
      fence.change(source, site.at(Transfer.Stage.SENDING)::delete);
    }
    if (fence.guardsOn(source).exist()) {
      site.guard(source, site.cargoOn(source));
      stopLogging();
    }
    dropCopies();
  }

  private void send(Throttle throttle) {
    Cargo cargo;
    try (var _ = site.lockSchema()) {
      cargo = site.cargoOn(source);
      site.requireUnchanged(cargo);
    }
    announce(cargo);
    site.report("installing guards");
    site.guard(source, cargo);
    site.report("waiting for earlier writers");
    fence.guardsOn(source).awaitUnguardedWriters(cargo.tables(), Watch.NONE);
    var copy = new Copy(cluster, fence, source, target, cargo.in(move.ranges()));
    try {
      copy.fill(site.task("copying"), throttle);
      site.report("catching up");
      copy.drain();
      site.report("checking the copy");
      Optional<String> differing = copy.findDifference();
      site.requireUnchanged(cargo);
      if (differing.isPresent()) {
        throw new Site.Spoilt("the copy of table " + differing.get() + " differs from the source");
      }
      new Flip(site, cargo, copy).run();
    } catch (RetryableException | OutcomeUnknownException e) {
      throw e;
    } catch (DatabaseException e) {
      site.requireUnchanged(cargo);
      throw e;
    }
  }

  private void announce(Cargo cargo) {
    if (site.stageOn(source).isPresent()) {
      site.thaw();
      return;
    }
    dropCopies();
    for (Selection rows : cargo.in(move.ranges())) {
      if (target.run(rows::exists)) {
        throw new ClusterException(
            "%s holds rows of table %s that are not its own; abort the move, and run verify --repair"
                .formatted(target.name(), rows.table().id()));
      }
    }
    site.report("announcing to the target");
    fence.change(target, site.at(Transfer.Stage.RECEIVING)::insert);
    site.report("announcing to the source");
    fence.change(source, site.at(Transfer.Stage.SENDING)::insert);
  }

  /** The target's filter is lifted only once it is empty. */
  private void dropCopies() {
    if (site.stageOn(target).isPresent()) {
      purge(target, "deleting the copy", Throttle.NONE);
      fence.change(target, site.at(Transfer.Stage.RECEIVING)::delete);
    }
  }

  private void finish(Throttle throttle) {
    site.take();
    if (site.stageOn(source).isPresent() && !Site.owns(target, move)) {
      throw new ClusterException(
          "%s has lost what it was sent, so %s keeps its rows; run verify --repair"
              .formatted(target.name(), source.name()));
    }
    site.report("telling the other nodes");
    tellOthers();
    if (site.stageOn(source).isPresent()) {
      stopLogging();
      purge(source, "cleaning", throttle);
      // A statement that is older than the flip may know of it only from the move's row.
      fence.guardsOn(source).awaitRunningWrites(site.cargoOn(source).tables(), Watch.NONE);
      site.report("finishing");
      fence.change(source, site.at(Transfer.Stage.GIVEN)::delete);
    }
    if (site.stageOn(target).isPresent()) {
      if (fence.guardsOn(target).exist()) {
        site.guard(target, site.cargoOn(target));
      }
      fence.change(target, site.at(Transfer.Stage.TAKEN)::delete);
    }
  }

  /**
   * They keep the map as a hint, and the epochs so that an older copy of either node is refused.
   */
  private void tellOthers() {
    Map<Integer, Long> epochs =
        Stream.of(source, target)
            .collect(toMap(Node::number, node -> node.run(MapStore::state).epoch()));
    new Roster(cluster)
        .changeEach(it -> it.withLeastEpoch(epochs.getOrDefault(it.number(), it.leastEpoch())));
    Parallel.forEach(
        cluster.nodes().stream().filter(node -> !epochs.containsKey(node.number())).toList(),
        node ->
            fence.change(node, session -> MapStore.assign(session, move.group(), move.ranges())));
  }

  private void stopLogging() {
    fence.guardsOn(source).stopLogging(new OnlineDdl(cluster, source)::run);
    fence.write(source, LogEntry::forgetAll);
  }

  private void purge(Node node, String step, Throttle throttle) {
    List<Selection> all = site.cargoOn(node).in(move.ranges());
    Pace pace;
    // A table that is rewritten meanwhile can hide rows from one pass.
    do {
      long total = node.run(session -> all.stream().mapToLong(rows -> rows.count(session)).sum());
      pace = new Pace(cluster, site.task(step), 0, total, throttle);
      if (total > 0) {
        Rows.of(cluster.vendor().dialect()).purge(node, all, work -> fence.write(node, work), pace);
      }
    } while (!pace.isComplete());
  }

  /** Otherwise writers would wait until a client undid the freeze. */
  private void thawAfter(RuntimeException failure) {
    try {
      site.thaw();
    } catch (ShardsmithException e) {
      failure.addSuppressed(e);
    }
  }
}
