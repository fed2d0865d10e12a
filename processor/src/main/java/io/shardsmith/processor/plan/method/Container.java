package io.shardsmith.processor.plan.method;

import io.shardsmith.processor.model.query.ResultShape;

/** What holds a method's rows. */
public enum Container {
  /** Exactly one row, returned as it is. */
  BARE(ResultShape.SINGLE),
  OPTIONAL(ResultShape.SINGLE),
  LIST(ResultShape.LIST),
  SET(ResultShape.LIST),
  STREAM(ResultShape.STREAM),
  PAGE(ResultShape.PAGE);

  private final ResultShape shape;

  Container(ResultShape shape) {
    this.shape = shape;
  }

  public ResultShape shape() {
    return shape;
  }
}
