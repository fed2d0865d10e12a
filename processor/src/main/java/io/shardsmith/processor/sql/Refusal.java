package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Finding;

/** Ends the work on one statement at its first mistake. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Finding finding;

  public Refusal(Finding finding) {
    super(finding.problem(), null, false, false);
    this.finding = finding;
  }

  public Finding finding() {
    return finding;
  }
}
