package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;

/** {@code a = x}, or {@code (a, b) = ...} with a row or a subquery as the value. */
public record Assignment(List<Expr.ColumnRef> columns, Expr value, Span span) {}
