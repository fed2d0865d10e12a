package io.shardsmith.admin;

/**
 * What one run of an adoption did.
 *
 * @param rows the existing rows that it went through
 * @param captured the rows that other writers had changed, which it brought up to date
 * @param fenced whether those writers are fenced off, so that nodes can be added
 */
public record AdoptionProgress(long rows, long captured, boolean fenced) {
  /** This run together with the next. */
  public AdoptionProgress then(AdoptionProgress next) {
    return new AdoptionProgress(rows + next.rows, captured + next.captured, next.fenced);
  }
}
