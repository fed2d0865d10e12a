package io.shardsmith.admin;

/** A plan that waits for approval. Nothing has changed until it is applied. */
public interface Proposal {
  Plan plan();

  /**
   * Carries out exactly this plan.
   *
   * @throws io.shardsmith.runtime.ClusterException if the nodes, their ranges or their settings
   *     have changed since it was made
   */
  void apply(Throttle throttle);
}
