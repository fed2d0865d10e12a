package io.shardsmith.admin;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with the data. Keys and terms can be personal data, so {@link #toString}
 * leaves them out.
 *
 * @param subject the table or index
 * @param term the index's columns with their values, where the finding is about a term
 */
public record Finding(
    Kind kind, String subject, String detail, Map<String, String> term, List<Row> rows) {
  /** What can be wrong. */
  public enum Kind {
    /** A row is on a node that does not own its key. */
    MISPLACED_ROW,
    /** A row's token is not that of its key. */
    WRONG_TOKEN,
    /** A lookup by the row's term would not find it. */
    MISSING_ENTRY,
    /** An entry has no row. It costs space, and changes no answer. */
    STALE_ENTRY,
    /** An eventual index lacks a row's entry, has it wrong, or has one that no row explains. */
    WRONG_ENTRY,
    /** Several rows have one unique term. */
    DUPLICATE_TERM,
    /** A node lacks the local index that belongs to a global one. */
    MISSING_LOCAL_INDEX,
    /** A row of a replicated table is not as the catalog has it. */
    DIFFERENT_COPY,
    /** A node cannot apply the replicated writes that it lacks. */
    STUCK_COPY,
    /** A node is an older copy of itself. Nothing else is checked until it is reconciled. */
    RESTORED_NODE,
    /** A node holds rows of tokens that are another node's by now. */
    OUTDATED_RANGE,
    /** Tokens moved to a node after its backup was taken, so their rows are lost. */
    MISSING_RANGE,
    /** An index entry shows that a missing range had a row with this term. */
    LOST_ROW
  }

  /**
   * Where to look.
   *
   * @param token what its {@code shardsmith_token} column holds; null in a replicated table
   * @param key the primary key's columns with their values
   */
  public record Row(String node, @Nullable Long token, Map<String, String> key) {
    @Override
    public String toString() {
      return token == null ? node : node + " token " + token;
    }
  }

  public Finding withoutValues() {
    List<Row> bare = rows.stream().map(row -> new Row(row.node, row.token, Map.of())).toList();
    return new Finding(kind, subject, detail, Map.of(), bare);
  }

  @Override
  public String toString() {
    return kind + " in " + subject + ": " + detail + " " + rows;
  }
}
