package io.shardsmith.processor.model;

/** A method of the database's interface, and the repository that it returns. */
public record Accessor(String name, JavaType.Declared repository) {}
