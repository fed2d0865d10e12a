package io.shardsmith.runtime;

import java.util.List;

/**
 * The answer of the nodes that could be reached. A method gets one only by returning this type; any
 * other fails when a node does.
 *
 * @param missingNodes the nodes whose rows {@code value} leaves out
 */
public record Partial<T>(T value, List<String> missingNodes) {
  public Partial {
    missingNodes = List.copyOf(missingNodes);
  }

  /** Whether every node answered. */
  public boolean isComplete() {
    return missingNodes.isEmpty();
  }
}
