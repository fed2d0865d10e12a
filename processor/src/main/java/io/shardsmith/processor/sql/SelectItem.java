package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.Optional;

/** An entry of a select list or of {@code returning}. Its span holds the alias. */
public record SelectItem(Expr expr, Optional<Identifier> alias, Span span) {}
