package io.shardsmith.processor.plan.result;

import io.shardsmith.processor.model.Finding;

/** Ends the matching of one result at its first error. */
final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Finding finding;

  Mismatch(Finding finding) {
    super(finding.problem(), null, false, false);
    this.finding = finding;
  }

  Finding finding() {
    return finding;
  }
}
