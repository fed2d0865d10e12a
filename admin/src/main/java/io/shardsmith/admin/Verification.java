package io.shardsmith.admin;

import java.util.List;
import java.util.Map;

/**
 * What a check of the whole cluster found.
 *
 * @param counts how many findings there are of each kind that has any
 * @param findings the first {@link #MOST_LISTED} of each kind
 * @param skipped the indexes that were not checked, since they are not ready
 */
public record Verification(
    long rowsChecked,
    long entriesChecked,
    Map<Finding.Kind, Long> counts,
    List<Finding> findings,
    List<String> skipped) {
  public static final int MOST_LISTED = 100;

  public boolean isClean() {
    return counts.isEmpty();
  }

  /** Whether every answer is right: nothing was found but stale entries, which a crash leaves. */
  public boolean isSound() {
    return counts.keySet().stream().allMatch(Finding.Kind.STALE_ENTRY::equals);
  }

  public Verification withoutValues() {
    List<Finding> bare = findings.stream().map(Finding::withoutValues).toList();
    return new Verification(rowsChecked, entriesChecked, counts, bare, skipped);
  }
}
