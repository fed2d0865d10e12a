package io.shardsmith.admin;

import java.util.List;

/**
 * How the build of one index ended.
 *
 * @param rowsRead the rows that this run went through
 * @param duplicates the terms that block a unique index, up to {@link #MOST_DUPLICATES}
 */
public record IndexBuild(String index, Outcome outcome, long rowsRead, List<Finding> duplicates) {
  /** A build stops looking once it has found this many. */
  public static final int MOST_DUPLICATES = 1000;

  /** Every outcome but the first leaves work for another run. */
  public enum Outcome {
    READY,
    /** Stopped as {@link OlderClients#ALLOW} asks. */
    PREPARED,
    OLDER_CLIENTS_RUNNING,
    DUPLICATES
  }
}
