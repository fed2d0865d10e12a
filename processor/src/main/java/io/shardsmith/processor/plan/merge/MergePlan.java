package io.shardsmith.processor.plan.merge;

/** How the rows of several nodes become the answer of one database. */
public interface MergePlan {

  /** The merge in a few words, for Javadoc and the routing report. */
  String describe();
}
