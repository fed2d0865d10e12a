package io.shardsmith.admin.build;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.EventualUpkeep;
import io.shardsmith.admin.access.IndexedRows;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.index.Term;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Gives each row of a guarded table its entry. Rows that gain a term meanwhile bring their own. */
final class Backfill {
  private final AdminCluster cluster;
  private final Stages stages;
  private final IndexedRows rows;
  private final Tally tally;
  private final @Nullable EventualUpkeep eventual;
  private final Set<Term> duplicated = ConcurrentHashMap.newKeySet();
  private final AtomicLong rowsRead = new AtomicLong();

  Backfill(AdminCluster cluster, Stages stages) {
    GlobalIndex index = stages.index();
    this.cluster = cluster;
    this.stages = stages;
    this.rows = new IndexedRows(cluster, index);
    this.eventual = index.isEventual() ? new EventualUpkeep(cluster, index) : null;
    this.tally =
        new Tally(cluster, "filling " + index.name(), cluster.nodes(), index.table().name());
  }

  IndexBuild run() {
    try (eventual) {
      rows.scan().onEach(cluster.nodes(), node -> new OnNode(node).fill());
    }
    List<Finding> duplicates =
        duplicated.stream()
            .sorted()
            .limit(IndexBuild.MOST_DUPLICATES)
            .map(rows::duplicate)
            .toList();
    IndexBuild.Outcome outcome =
        duplicates.isEmpty() ? IndexBuild.Outcome.READY : IndexBuild.Outcome.DUPLICATES;
    return new IndexBuild(stages.index().name(), outcome, rowsRead.get(), duplicates);
  }

  private boolean hasEnoughDuplicates() {
    return duplicated.size() >= IndexBuild.MOST_DUPLICATES;
  }

  private final class OnNode {
    private final Node node;
    private long filled;
    private boolean whole = true;

    OnNode(Node node) {
      this.node = node;
    }

    /** The bookmark stays before the first duplicate, so that the next run looks at it again. */
    void fill() {
      Optional<Stages.Bookmark> start = stages.bookmark(node);
      filled = start.map(Stages.Bookmark::rows).orElse(0L);
      tally.add(filled);
      Optional<Key> position = start.map(Stages.Bookmark::key);
      do {
        position = rows.scan().step(node, position.orElse(null), this::fillPage);
        if (whole && position.isPresent()) {
          stages.save(node, new Stages.Bookmark(position.get(), filled));
        }
      } while (position.isPresent() && !hasEnoughDuplicates());
    }

    private void fillPage(List<RowImage> page) {
      if (eventual != null) {
        eventual.fill(page);
      }
      Set<Term> found = eventual == null ? rows.claim(node, page) : Set.of();
      whole &= found.isEmpty();
      if (!hasEnoughDuplicates()) {
        duplicated.addAll(found);
      }
      filled += page.size();
      rowsRead.addAndGet(page.size());
      tally.add(page.size());
    }
  }
}
