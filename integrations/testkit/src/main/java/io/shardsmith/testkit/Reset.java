package io.shardsmith.testkit;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Takes every row out of a cluster that clients are still using. */
final class Reset {
  /** Longer than a message's handler may run. */
  static final Duration LOCK_WAIT = Duration.ofSeconds(35);

  /** The system tables that follow the application's rows, besides its indexes' entries. */
  private static final Set<String> DERIVED =
      Set.of("shardsmith_receipt", "shardsmith_indexed", "shardsmith_saga");

  private Reset() {}

  static void empty(Collection<TestNode> nodes) {
    endDeliveries(nodes);
    // A node that was stopped must not replay the replicated writes that it missed.
    long latest =
        nodes.stream()
            .mapToLong(node -> node.sql.number("select applied from shardsmith_replica"))
            .max()
            .orElseThrow();
    for (TestNode node : nodes) {
      node.sql.execute(
          "update shardsmith_replica set applied = %s where applied < %1$s".formatted(latest));
      node.empty(tablesWithRows(node));
    }
  }

  /**
   * A delivery inserts a receipt and then checks that its letter exists. So once the letters are
   * gone, truncating the receipts waits for the last deliveries, which may send more.
   */
  private static void endDeliveries(Collection<TestNode> nodes) {
    while (nodes.stream().mapToInt(node -> node.sql.execute("delete from shardsmith_outbox")).sum()
        > 0) {
      nodes.forEach(node -> node.sql.execute("truncate table shardsmith_receipt"));
    }
  }

  private static List<String> tablesWithRows(TestNode node) {
    return node
        .sql
        .list(
            String.class,
            "select table_name from information_schema.tables"
                + " where table_schema = current_schema and table_type = 'BASE TABLE'")
        .stream()
        .filter(table -> holdsRows(table.toLowerCase(Locale.ROOT)))
        .map(table -> '"' + table.replace("\"", "\"\"") + '"')
        .toList();
  }

  private static boolean holdsRows(String table) {
    return !table.startsWith("shardsmith_")
        || table.startsWith("shardsmith_index_")
        || DERIVED.contains(table);
  }
}
