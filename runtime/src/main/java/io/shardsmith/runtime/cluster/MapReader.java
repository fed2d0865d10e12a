package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.placement.Range;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Asks nodes for their reports, and follows what they say of members and of moves. */
record MapReader(Roster roster, Watch watch) {

  /** Reads the reports of some nodes again. One that does not answer keeps its last. */
  ShardMap read(Predicate<Node> mayHaveChanged) {
    ask(roster.active().stream().filter(mayHaveChanged).toList());
    while (reports()
        .map(MapStore.Report::members)
        .max(Members.BY_VERSION)
        .filter(roster::follow)
        .isPresent()) {
      // All of them, since the catalog must tell of replicated writes that a new node lacks.
      ask(roster.active());
    }
    reports()
        .flatMap(report -> report.transfers().stream())
        .filter(transfer -> transfer.stage() == Transfer.Stage.GIVEN)
        .toList()
        .forEach(this::finishFlip);
    return new ShardMap(roster.members(), roster.active(), hints(), roster::standInFor);
  }

  /** Some node's copy of the whole map, if there is a node that has never said what it owns. */
  private Map<String, List<Range<Integer>>> hints() {
    var hints = new HashMap<String, List<Range<Integer>>>();
    List<Node> nodes = roster.active();
    if (nodes.stream().anyMatch(node -> node.lastReport().isEmpty())) {
      for (Iterator<Node> left = nodes.iterator(); hints.isEmpty() && left.hasNext(); ) {
        Node node = left.next();
        ifItAnswers(
            node,
            () -> {
              try (Session session = node.endpoint().borrowForUpkeep(watch)) {
                hints.putAll(MapStore.report(session).ranges());
              }
            });
      }
    }
    return hints;
  }

  private Stream<MapStore.Report> reports() {
    return roster.active().stream().flatMap(node -> node.lastReport().stream());
  }

  private void ask(List<Node> nodes) {
    Parallel.forEach(nodes, node -> ifItAnswers(node, () -> node.readReport(watch)));
  }

  /** The source's giving is the commit point, and the mover may have died right after it. */
  private void finishFlip(Transfer given) {
    Optional<Node> waiting =
        roster
            .node(given.target())
            .filter(target ->
                target.lastReport().stream()
                    .flatMap(report -> report.transfers().stream())
                    .anyMatch(it -> it.id().equals(given.id()) && it.stage().holdsForeignRows()));
    waiting.ifPresent(target ->
        ifItAnswers(
            target,
            () -> {
              try (Session session = target.endpoint().borrowForUpkeep(watch.within(Node.LEASE))) {
                session.begin();
                given.take(session);
                session.commit();
              }
              target.readReport(watch);
            }));
  }

  private void ifItAnswers(Node node, Runnable work) {
    try {
      work.run();
    } catch (RetryableException | OutcomeUnknownException | DeadlineExceededException _) {
      watch.check(node.name());
    } catch (ClusterException e) {
      // A node that is refused has said why to its own callers.
      if (node.endpoint().gate().isOpen()) {
        throw e;
      }
    }
  }
}
