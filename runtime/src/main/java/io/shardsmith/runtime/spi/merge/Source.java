package io.shardsmith.runtime.spi.merge;

/** Rows that are gathered for a last statement, where their columns are {@code _c1} and on. */
public sealed interface Source permits Groups, Step {}
