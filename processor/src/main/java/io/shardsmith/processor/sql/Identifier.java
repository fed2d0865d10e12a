package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;

/** The name of a table, a column or an alias: unquoted and in lower case, however it was typed. */
public record Identifier(String name, boolean quoted, Span span) {}
