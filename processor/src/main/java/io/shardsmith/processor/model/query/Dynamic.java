package io.shardsmith.processor.model.query;

/** The parts of a read that the caller supplies at run time, with jOOQ. */
public enum Dynamic {
  CONDITION,
  SORT
}
