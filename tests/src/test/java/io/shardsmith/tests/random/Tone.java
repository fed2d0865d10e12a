package io.shardsmith.tests.random;

/** The enum of the random schemas. Its constants are not declared in the order of their names. */
public enum Tone {
  WARM,
  COLD,
  MILD,
  M_X
}
