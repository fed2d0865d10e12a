package io.shardsmith.runtime.spi.schema;

import java.util.List;

/**
 * Everything that a {@code @ShardedDatabase} declares.
 *
 * @param tables in an order in which their foreign keys let them be created
 * @param localIndexes without those that belong to a global index
 * @param modeSensitiveMethods the methods whose SQL MariaDB reads as the checker did only under the
 *     {@code sql_mode} that Shardsmith's own pools set
 */
public record Model(
    List<Table> tables,
    List<LocalIndex> localIndexes,
    List<GlobalIndex> globalIndexes,
    List<String> modeSensitiveMethods) {}
