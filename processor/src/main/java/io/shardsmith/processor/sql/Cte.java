package io.shardsmith.processor.sql;

import java.util.List;

/**
 * An entry of a {@code with}.
 *
 * @param recursive whether the {@code with} is, so that the query can see its own name
 */
public record Cte(Identifier name, List<Identifier> columns, boolean recursive, Query query) {}
