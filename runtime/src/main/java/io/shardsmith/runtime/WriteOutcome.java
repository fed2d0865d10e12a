package io.shardsmith.runtime;

import java.io.Serializable;
import java.util.List;

/**
 * What became of a write whose commit failed. Whatever is neither stored nor in doubt was rolled
 * back. Rows are positions in the collection that was written, from 0; other writes list none.
 */
public record WriteOutcome(
    List<String> storedNodes,
    List<String> nodesInDoubt,
    List<Integer> storedRows,
    List<Integer> rowsInDoubt)
    implements Serializable {

  /** The outcome of a write to one node, whose reply was lost. */
  public static WriteOutcome inDoubt(String node) {
    return new WriteOutcome(List.of(), List.of(node), List.of(), List.of());
  }

  @Override
  public String toString() {
    return "stored on " + storedNodes + ", in doubt on " + nodesInDoubt;
  }
}
