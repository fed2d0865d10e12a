package io.shardsmith.admin.access;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.Finding;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.Claim;
import io.shardsmith.runtime.index.Index;
import io.shardsmith.runtime.index.Posting;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.index.Term;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The rows of a table, as one of its global indexes sees them. */
public final class IndexedRows {
  /** How many of the rows that share a term are listed from each node. */
  private static final int MOST_SHARERS = 10;

  private static final int MOST_OTHER_HOLDERS = 1000;
  private static final int MOST_FRUITLESS_CLAIMS = 100;

  private final AdminCluster cluster;
  private final GlobalIndex definition;
  private final Table table;
  private final Index index;
  private final Scan<RowImage> scan;

  /**
   * Rows as they were at one moment.
   *
   * @param alone those that have a term, and share no unique one with another key
   */
  public record Look(List<RowImage> alone, Set<Term> duplicated) {}

  public IndexedRows(AdminCluster cluster, GlobalIndex definition) {
    this.cluster = cluster;
    this.definition = definition;
    this.table = definition.table();
    this.index = new Index(definition, cluster.vendor());
    this.scan = Scan.ofRows(cluster.vendor(), table, definition.columns());
  }

  public Index index() {
    return index;
  }

  public Scan<RowImage> scan() {
    return scan;
  }

  /** Those of the rows that have a term and no entry for it. A writer may explain any of them. */
  public List<RowImage> withoutEntries(Call call, List<RowImage> rows) {
    var lacking = new HashMap<Posting, List<RowImage>>();
    for (RowImage row : rows) {
      index
          .postingOf(row)
          .ifPresent(posting -> lacking.computeIfAbsent(posting, _ -> new ArrayList<>(1)).add(row));
    }
    index.entriesAt(call, lacking.keySet()).forEach(entry -> lacking.remove(entry.posting()));
    return lacking.values().stream().flatMap(List::stream).toList();
  }

  /**
   * Reads the rows again and holds their locks while it looks at other nodes, so that no writer can
   * explain what it sees there.
   *
   * @param narrow picks the rows that matter, under those locks
   */
  public Look lookAgain(
      Call call, Node node, List<RowImage> rows, UnaryOperator<List<RowImage>> narrow) {
    List<Key> keys = rows.stream().map(row -> Key.of(row, table.primaryKey())).toList();
    return node.run(session -> {
      session.begin();
      session.boundLockWaits(AdminCluster.LOCK_WAIT);
      List<RowImage> locked =
          narrow.apply(scan.find(session, table, keys, true)).stream()
              .filter(row -> index.postingOf(row).isPresent())
              .toList();
      Set<Term> duplicated = duplicatedAmong(call, locked);
      return new Look(
          locked.stream().filter(row -> !duplicated.contains(termOf(row))).toList(), duplicated);
    });
  }

  /**
   * Gives the rows their entries, and returns the unique terms that several keys have. An entry
   * that exists is stamped anew, since a paused client may already have decided to remove it.
   */
  public Set<Term> claim(Node node, List<RowImage> rows) {
    var duplicated = new HashSet<Term>();
    List<RowImage> pending = rows;
    int fruitless = 0;
    while (!tryClaim(pending)) {
      List<RowImage> contested = pending;
      Look look =
          cluster.attempt(call -> lookAgain(call, node, contested, UnaryOperator.identity()));
      if (!duplicated.addAll(look.duplicated()) && ++fruitless == MOST_FRUITLESS_CLAIMS) {
        throw new RetryableException(
            "the terms of " + definition.name() + " kept changing hands", node.name(), null);
      }
      pending = look.alone();
    }
    return duplicated;
  }

  /** The unique terms that one key has twice, which a node's local index would have refused. */
  public List<Term> duplicatedWithinKeys(Node node, int limit) {
    List<Column> columns = definition.columns();
    Vendor vendor = cluster.vendor();
    String select =
        "select %s from %s where %s group by %1$s, %s having count(*) > 1 limit %d"
            .formatted(
                vendor.quoteAll(columns),
                vendor.quote(table.name()),
                columns.stream()
                    .map(it -> vendor.quote(it.name()) + " is not null")
                    .collect(joining(" and ")),
                Table.TOKEN_COLUMN,
                limit);
    return node.run(session ->
        session.list(
            BoundSql.system(select),
            row ->
                termOf(new RowImage(columns, Arrays.asList(RowImage.read(row, 1, columns)), 0))));
  }

  /** Lists the rows that have a duplicated term. */
  public Finding duplicate(Term term) {
    var sharers = new ArrayList<Finding.Row>();
    Map<String, String> values = Map.of();
    for (Node node : cluster.nodes()) {
      for (RowImage row :
          node.run(session ->
              scan.where(
                  session,
                  out -> index.writeHasTerm(out, List.of(term)).text(" limit " + MOST_SHARERS)))) {
        sharers.add(place(node, table, row));
        values = describeTerm(row);
      }
    }
    return new Finding(
        Finding.Kind.DUPLICATE_TERM,
        definition.name(),
        "several rows have one term",
        values,
        sharers);
  }

  public Map<String, String> describeTerm(RowImage row) {
    return Key.of(row, definition.columns()).describe(definition.columns());
  }

  public static Finding.Row place(Node node, Table table, RowImage row) {
    return new Finding.Row(
        node.name(), row.token(), Key.of(row, table.primaryKey()).describe(table.primaryKey()));
  }

  private boolean tryClaim(List<RowImage> rows) {
    Set<Posting> postings =
        rows.stream().map(index::postingOf).flatMap(Optional::stream).collect(Collectors.toSet());
    return cluster.attempt(call -> {
      try {
        // The rows are committed, so the stamp needs no marker: it counts as ended at once.
        new Claim(call, index, UUID.randomUUID(), AdminCluster.LOCK_WAIT).claim(postings);
        return true;
      } catch (DuplicateKeyException _) {
        return false;
      }
    });
  }

  /** The rows are locked, so any other holder that a node shows has the term at the same time. */
  private Set<Term> duplicatedAmong(Call call, List<RowImage> locked) {
    if (!definition.unique() || locked.isEmpty()) {
      return Set.of();
    }
    Set<Term> terms = locked.stream().map(this::termOf).collect(Collectors.toSet());
    var seen = new HashSet<Term>();
    return index.holders(call, terms, terms.size() + MOST_OTHER_HOLDERS).stream()
        .map(Posting::term)
        .filter(term -> !seen.add(term))
        .collect(Collectors.toSet());
  }

  private Term termOf(RowImage row) {
    return index.postingOf(row).orElseThrow().term();
  }
}
