package io.shardsmith.runtime.spi.schema;

import java.util.List;
import java.util.function.Supplier;

/**
 * Everything that a {@code @ShardedDatabase} declares.
 *
 * @param tables in an order in which their foreign keys let them be created
 * @param localIndexes without those that belong to a global index
 * @param modeSensitiveMethods the methods whose SQL MariaDB reads as the checker did only under the
 *     {@code sql_mode} that Shardsmith's own pools set
 * @param file gives the text of the model file, which the cluster stores for the admin command
 */
public record Model(
    List<Table> tables,
    List<LocalIndex> localIndexes,
    List<GlobalIndex> globalIndexes,
    List<String> modeSensitiveMethods,
    Supplier<String> file) {}
