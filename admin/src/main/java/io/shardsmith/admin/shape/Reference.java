package io.shardsmith.admin.shape;

import java.util.List;

/**
 * Columns that name a row of another table, or of their own.
 *
 * @param isDeclared whether it is a foreign key, and not only a likely name
 */
public record Reference(
    List<ColumnShape> columns, String target, List<String> targetColumns, boolean isDeclared) {}
