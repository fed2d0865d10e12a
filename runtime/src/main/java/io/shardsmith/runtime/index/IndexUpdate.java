package io.shardsmith.runtime.index;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.transaction.Branch;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The index work of one write. Each node's part is recorded as it is written, and then the whole is
 * claimed, before the transaction commits.
 */
public sealed interface IndexUpdate permits StampedUpdate, CitusUpdate {
  /** Locks the rows with these primary keys, and returns those that exist. */
  List<RowImage> lockRows(Session session, List<@Nullable Object[]> primaryKeys);

  /**
   * Locks the rows that a statement matches, which may have several keys.
   *
   * @param targets selects their primary keys, for update
   * @param read runs such a select
   */
  default List<@Nullable Object[]> lockAcrossKeys(
      Session session, BoundSql targets, Function<BoundSql, List<@Nullable Object[]>> read) {
    return read.apply(targets);
  }

  /**
   * Notes what a write did on one node.
   *
   * @param before the rows as they were read under their locks
   */
  void record(Branch branch, List<RowImage> before, List<RowImage> after);

  /** Inserts one row and {@linkplain #record records} it, in fewer round trips. */
  void insert(Branch branch, BoundSql statement, RowImage row);

  /** Makes sure that each term that a row gained has its entry. */
  void claim();

  /**
   * As {@link #claim}, for a distributed transaction whose rows changed their key: a unique term
   * that one of them lost passes to the row that gained it.
   */
  void claimOrHandOver();
}
