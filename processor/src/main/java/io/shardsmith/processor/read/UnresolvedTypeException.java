package io.shardsmith.processor.read;

/** Abandons a round that met a type which another processor may still generate. */
public final class UnresolvedTypeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * Creates the exception.
   *
   * @param what the type's name, or where it is used
   */
  public UnresolvedTypeException(String what) {
    super(what, null, false, false);
  }
}
