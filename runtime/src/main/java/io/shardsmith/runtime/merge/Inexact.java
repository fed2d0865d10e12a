package io.shardsmith.runtime.merge;

/** Java cannot be sure of giving what the database would, so the database must do the work. */
final class Inexact extends RuntimeException {
  private static final long serialVersionUID = 1;

  Inexact() {
    super(null, null, false, false);
  }
}
