package io.shardsmith.processor.model;

/** A component of an entity, and the column that stores it. */
public record Component(String name, ValueType type, Column column) {}
