package io.shardsmith.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the nodes stand with the application's migrations.
 *
 * @param failure what stopped the run, if anything did
 * @param building the global indexes that {@link Admin#resumeIndexes} is to finish after the deploy
 */
public record SchemaVersions(List<OfNode> nodes, @Nullable Failure failure, List<String> building) {
  /**
   * One node.
   *
   * @param version that of the last migration that succeeded, or null if it has no history
   * @param applied the migrations that this run applied to it
   * @param pending with one that has failed
   */
  public record OfNode(String node, @Nullable String version, int applied, int pending) {}

  /**
   * A migration that failed.
   *
   * @param partial whether some of its statements took effect, as on MariaDB and H2 they can
   */
  public record Failure(String node, String script, String reason, boolean partial) {}

  public boolean isCurrent() {
    return failure == null && nodes.stream().allMatch(node -> node.pending() == 0);
  }
}
