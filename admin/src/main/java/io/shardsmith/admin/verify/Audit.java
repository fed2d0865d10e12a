package io.shardsmith.admin.verify;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.Verification;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.cluster.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** One pass over the cluster, which either reports or repairs, and what it has found so far. */
final class Audit {
  private final AdminCluster cluster;
  private final boolean repairs;
  private final Map<Finding.Kind, Long> counts = new EnumMap<>(Finding.Kind.class);
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> obstacles = new LinkedHashSet<>();
  private final List<String> skipped = new ArrayList<>();
  private long rows;
  private long entries;

  Audit(AdminCluster cluster, boolean repairs) {
    this.cluster = cluster;
    this.repairs = repairs;
  }

  AdminCluster cluster() {
    return cluster;
  }

  boolean repairs() {
    return repairs;
  }

  Tally tally(String what, List<Node> nodes, String table) {
    return new Tally(cluster, (repairs ? "repairing " : "checking ") + what, nodes, table);
  }

  /** Counts a finding, and describes it only if it is among the first of its kind. */
  synchronized void report(Finding.Kind kind, Supplier<Finding> finding) {
    if (counts.merge(kind, 1L, Long::sum) <= Verification.MOST_LISTED) {
      findings.add(finding.get());
    }
  }

  void report(Finding.Kind kind, String subject, String detail, Finding.Row row) {
    report(kind, () -> new Finding(kind, subject, detail, Map.of(), List.of(row)));
  }

  /** Runs one repair, and says whether it worked. A refusal is noted, and stops no other repair. */
  boolean mend(String subject, Runnable repair) {
    try {
      repair.run();
      return true;
    } catch (NodeUnavailableException | OutcomeUnknownException e) {
      throw e;
    } catch (DatabaseException | InvalidValueException | ClusterException e) {
      noteObstacle(subject + ": " + e.getMessage());
      return false;
    }
  }

  synchronized void skip(String index) {
    skipped.add(index);
  }

  synchronized void checked(long moreRows, long moreEntries) {
    rows += moreRows;
    entries += moreEntries;
  }

  synchronized List<String> obstacles() {
    return List.copyOf(obstacles);
  }

  synchronized Verification result() {
    List<Finding> sorted =
        findings.stream()
            .sorted(Comparator.comparing(Finding::kind).thenComparing(Finding::toString))
            .toList();
    return new Verification(
        rows, entries, Collections.unmodifiableMap(counts), sorted, List.copyOf(skipped));
  }

  synchronized void noteObstacle(String obstacle) {
    if (obstacles.size() < Verification.MOST_LISTED) {
      obstacles.add(obstacle);
    }
  }
}
