package io.shardsmith.admin.move;

import static java.util.stream.Collectors.toSet;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.jdbc.Parallel;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Carries out moves, one after another. The caller holds {@link AdminCluster#takeTurn}. */
public final class Mover {
  private final AdminCluster cluster;

  public Mover(AdminCluster cluster) {
    this.cluster = cluster;
  }

  /** Stores the moves on the catalog, then does each. Refuses while earlier ones are pending. */
  public void run(List<Move> moves, Throttle throttle) {
    Fence fence = takeOver();
    requireNonePending();
    if (moves.isEmpty()) {
      return;
    }
    Preflight.check(cluster, moves);
    List<Agenda.Item> items =
        moves.stream().map(it -> new Agenda.Item(UUID.randomUUID(), it)).toList();
    cluster.catalog().use(Agenda::create);
    fence.change(cluster.catalog(), session -> Agenda.store(session, items));
    try {
      suspendLeases(fence, items);
    } catch (ClusterException refusal) {
      fence.change(cluster.catalog(), session -> Agenda.remove(session, items));
      throw refusal;
    }
    carryOut(fence, items, throttle);
  }

  /** What an interrupted run has left to do. */
  public List<Move> pending() {
    return cluster.catalog().run(Agenda::read).stream().map(Agenda.Item::move).toList();
  }

  /** Refuses while a run is unfinished, since nodes may then hold copies of each other's rows. */
  public void requireNonePending() {
    List<Move> pending = pending();
    if (!pending.isEmpty()) {
      throw new ClusterException(
          "moving " + pending.getFirst() + " is not finished; resume it, or abort it");
    }
  }

  /** Also refuses while a node is joining: both copy rows by the schema that they started with. */
  public void requireFixedLayout() {
    requireNonePending();
    if (cluster.catalog().run(Members::read).all().stream()
        .anyMatch(member -> member.state() == Member.State.JOINING)) {
      throw new ClusterException("a node has not finished joining; run add-node again");
    }
  }

  /** Does what is {@link #pending}. */
  public void resume(Throttle throttle) {
    Fence fence = takeOver();
    List<Agenda.Item> items = cluster.catalog().run(Agenda::read);
    if (!items.isEmpty()) {
      if (!cluster.catalog().run(Agenda::isCleared)) {
        suspendLeases(fence, items);
      }
      carryOut(fence, items, throttle);
    }
  }

  /** Undoes a move before its flip, finishes one that is past it, and forgets the rest. */
  public void abort() {
    Fence fence = takeOver();
    List<Agenda.Item> items = cluster.catalog().run(Agenda::read);
    if (!items.isEmpty()) {
      fence.change(cluster.catalog(), session -> Agenda.setCleared(session, false));
      relocation(fence, items.getFirst()).abort();
    }
    new Roster(cluster).changeEach(member -> member.withAwaited(false));
    new Leases(cluster, fence).suspendOnly(Set.of());
    if (!items.isEmpty()) {
      fence.change(cluster.catalog(), session -> Agenda.remove(session, items));
    }
    cluster.refresh();
  }

  /**
   * Stops any earlier mover before its work is read. It also finishes the removal of a node that
   * was interrupted after it took effect, or undoes one before.
   */
  private Fence takeOver() {
    cluster.refresh();
    Fence fence = Fence.raise(cluster);
    cluster.refresh();
    var roster = new Roster(cluster);
    roster.publish(roster.read());
    Parallel.forEach(cluster.nodes(), node -> Retirement.reopen(cluster, node));
    return fence;
  }

  private void suspendLeases(Fence fence, List<Agenda.Item> items) {
    Set<Integer> targets = items.stream().map(it -> it.move().target()).collect(toSet());
    new Leases(cluster, fence).suspend(nodesOf(items), targets);
    fence.change(cluster.catalog(), session -> Agenda.setCleared(session, true));
  }

  private void carryOut(Fence fence, List<Agenda.Item> items, Throttle throttle) {
    for (int i = 0; i < items.size(); i++) {
      Agenda.Item item = items.get(i);
      relocation(fence, item).run(throttle);
      new Leases(cluster, fence).suspendOnly(nodesOf(items.subList(i + 1, items.size())));
      fence.change(cluster.catalog(), session -> Agenda.remove(session, List.of(item)));
    }
    cluster.refresh();
  }

  private Relocation relocation(Fence fence, Agenda.Item item) {
    return new Relocation(new Site(cluster, fence, item.id(), item.move()));
  }

  private static Set<Integer> nodesOf(List<Agenda.Item> items) {
    return items.stream()
        .flatMap(it -> Stream.of(it.move().source(), it.move().target()))
        .collect(toSet());
  }
}
