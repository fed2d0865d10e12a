package io.shardsmith.admin.verify;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.Scan;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.index.Entry;
import io.shardsmith.runtime.index.Index;
import io.shardsmith.runtime.index.Janitor;
import io.shardsmith.runtime.index.Posting;
import io.shardsmith.runtime.index.Term;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds entries that have no row. Every delete leaves one for a moment, so an entry is reported
 * only if it is still there once its client has had time to remove it.
 */
final class StaleEntries {
  private static final Duration GRACE = Duration.ofSeconds(3);
  private static final long MOST_WAITING_BYTES = 16 << 20;
  private static final int BYTES_BESIDE_TERM = 200;
  private static final List<Column> TERM = List.of(Column.of("term", SqlType.BINARY));

  private final Audit audit;
  private final AdminCluster cluster;
  private final Deque<Suspects> waiting = new ArrayDeque<>();
  private long waitingBytes;

  private record Suspects(Index index, Node node, List<Entry> entries, long foundNanos) {
    long bytes() {
      return entries.stream()
          .mapToLong(it -> BYTES_BESIDE_TERM + it.posting().term().bytes().length)
          .sum();
    }
  }

  StaleEntries(Audit audit) {
    this.audit = audit;
    this.cluster = audit.cluster();
  }

  void scan(GlobalIndex definition) {
    var index = new Index(definition, cluster.vendor());
    String table = SystemTables.entryTableOf(definition);
    Tally tally = audit.tally("entries of " + definition.name(), cluster.nodes(), table);
    var scan =
        new Scan<>(
            cluster.vendor(),
            table,
            TERM,
            definition.unique(),
            "term, row_token, stamp",
            row ->
                new Entry(new Posting(new Term(row.getBytes(1)), row.getLong(2)), row.getUuid(3)));
    scan.onEach(
        cluster.nodes(),
        node ->
            scan.forEachPage(
                node,
                entries -> {
                  checkPage(index, node, entries);
                  tally.add(entries.size());
                }));
    audit.checked(0, tally.done());
  }

  /** Gives the verdict on all that are waiting. */
  synchronized void settle() {
    while (!waiting.isEmpty()) {
      settleOldest();
    }
  }

  private void checkPage(Index index, Node node, List<Entry> entries) {
    Map<Boolean, List<Entry>> byUse =
        entries.stream()
            .collect(Collectors.partitioningBy(entry -> isReachable(index, node, entry)));
    requireNonNull(byUse.get(false)).forEach(entry -> handleUnreachable(index, node, entry));
    List<Entry> reachable = requireNonNull(byUse.get(true));
    var janitor = new Janitor(index);
    List<Entry> rowless = cluster.attempt(call -> janitor.withoutRows(call, reachable));
    if (!rowless.isEmpty()) {
      handleRowless(janitor, index, node, rowless);
    }
  }

  /** One at a time, since two that ask after the same writer would take each other for it. */
  private synchronized void handleRowless(
      Janitor janitor, Index index, Node node, List<Entry> rowless) {
    if (audit.repairs()) {
      cluster.attempt(call -> janitor.removeStale(call, ownerOf(call, node), rowless));
      return;
    }
    List<Entry> stale = cluster.attempt(call -> janitor.stale(call, rowless));
    if (!stale.isEmpty()) {
      await(new Suspects(index, node, stale, System.nanoTime()));
    }
  }

  /** Whether it is a term at all, and on the node where a lookup would seek it. */
  private boolean isReachable(Index index, Node node, Entry entry) {
    Term term = entry.posting().term();
    String group = SystemTables.entryTableOf(index.definition());
    if (!cluster.map().group(group).ownerOf(term.token()).node().equals(node)) {
      return false;
    }
    try {
      Key.decode(term.bytes(), index.definition().columns());
      return true;
    } catch (RuntimeException _) {
      return false;
    }
  }

  private void handleUnreachable(Index index, Node node, Entry entry) {
    if (audit.repairs()) {
      node.use(session -> session.update(index.entries().delete(entry)));
    } else {
      report(index, node, entry, "no lookup can reach this entry");
    }
  }

  private void await(Suspects suspects) {
    waiting.add(suspects);
    waitingBytes += suspects.bytes();
    while (waitingBytes > MOST_WAITING_BYTES) {
      settleOldest();
    }
  }

  /** A writer that used the entry since would have changed its stamp. */
  private void settleOldest() {
    Suspects oldest = waiting.remove();
    waitingBytes -= oldest.bytes();
    Duration left = GRACE.minusNanos(System.nanoTime() - oldest.foundNanos());
    if (left.isPositive()) {
      cluster.pause(left);
    }
    List<Posting> postings = oldest.entries().stream().map(Entry::posting).toList();
    Set<Entry> now = Set.copyOf(cluster.attempt(call -> oldest.index().entriesAt(call, postings)));
    oldest.entries().stream()
        .filter(now::contains)
        .forEach(
            entry -> report(oldest.index(), oldest.node(), entry, "no row has this entry's term"));
  }

  private void report(Index index, Node node, Entry entry, String detail) {
    var place = new Finding.Row(node.name(), entry.posting().term().token(), Map.of());
    audit.report(Finding.Kind.STALE_ENTRY, index.definition().name(), detail, place);
  }

  private static Owner ownerOf(Call call, Node node) {
    return call.map().owners().stream()
        .filter(owner -> owner.node().equals(node))
        .findFirst()
        .orElseThrow();
  }
}
