package io.shardsmith.processor.model;

/** The characters of a SQL text from {@code start} up to, but not including, {@code end}. */
public record Span(int start, int end) {

  /** The smallest span that holds both. */
  public Span to(Span other) {
    return new Span(Math.min(start, other.start), Math.max(end, other.end));
  }
}
