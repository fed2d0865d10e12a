package io.shardsmith.sample.shop;

/** The shop will not do what it was asked. The message is for the customer. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Refusal(String reason) {
    super(reason);
  }
}
