package io.shardsmith.admin;

/** What a build does about clients whose model has the table and lacks the index. */
public enum OlderClients {
  /** Stops once clients with and without the index can run side by side, as a deploy needs. */
  ALLOW,
  /** Stops there if one is running, and otherwise finishes. */
  ALLOW_IF_RUNNING,
  /** Finishes. The database then refuses their writes. */
  REFUSE
}
