package io.shardsmith.admin;

/** A model file is missing, is not a model, or is of a format that this release does not read. */
public final class InvalidModelException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public InvalidModelException(String message) {
    super(message);
  }
}
