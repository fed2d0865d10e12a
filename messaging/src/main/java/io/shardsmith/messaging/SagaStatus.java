package io.shardsmith.messaging;

/** How far a saga has come. Once it has ended, this never changes. */
public sealed interface SagaStatus {
  /** Its steps are being done, or undone. */
  record Running() implements SagaStatus {}

  /** Every step has committed. */
  record Completed() implements SagaStatus {}

  /**
   * A step threw and had no effect, and every step before it has been compensated for.
   *
   * @param step the name of that step's method
   * @param exception the name of the exception's class
   * @param message the exception's message up to 1,000 characters, or else empty
   */
  record Undone(String step, String exception, String message) implements SagaStatus {}
}
