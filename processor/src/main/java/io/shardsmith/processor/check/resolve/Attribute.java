package io.shardsmith.processor.check.resolve;

/** A column of one source. Two are equal only if they are the same object. */
public final class Attribute {
  private final Source source;
  private final String name;
  private final Typing typing;

  Attribute(Source source, String name, Typing typing) {
    this.source = source;
    this.name = name;
    this.typing = typing;
  }

  public Source source() {
    return source;
  }

  /** Empty for an expression that a derived table gives no name. */
  public String name() {
    return name;
  }

  public Typing typing() {
    return typing;
  }
}
