package io.shardsmith.runtime.catalog;

/** Why a node's epoch is raised. Running transactions outlast what does not concern their key. */
public enum EpochChange {
  /** What the node owns stays the same. */
  NOTICE(""),
  /** It has frozen some tokens, or given them up. */
  LOSS("lost_at = epoch + 1, "),
  /** It has taken some tokens. */
  GAIN("gained_at = epoch + 1, "),
  /** Anything may have changed, so every running transaction rolls back. */
  ALL("lost_at = epoch + 1, gained_at = epoch + 1, ");

  private final String assignments;

  EpochChange(String assignments) {
    this.assignments = assignments;
  }

  /** The epoch is assigned last, since MariaDB lets an assignment see those before it. */
  String update() {
    return "update shardsmith_node set " + assignments + "epoch = epoch + 1";
  }
}
