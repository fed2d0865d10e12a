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
 * @param citusProbes gives three fields for each statement, each ended by NUL: its method, its SQL
 *     with sample values, and what in it Citus could answer wrongly, if anything
 */
public record Model(
    List<Table> tables,
    List<LocalIndex> localIndexes,
    List<GlobalIndex> globalIndexes,
    List<String> modeSensitiveMethods,
    Supplier<String> file,
    Supplier<String> citusProbes) {

  /** A model with no repositories. */
  public Model(
      List<Table> tables,
      List<LocalIndex> localIndexes,
      List<GlobalIndex> globalIndexes,
      List<String> modeSensitiveMethods,
      Supplier<String> file) {
    this(tables, localIndexes, globalIndexes, modeSensitiveMethods, file, () -> "");
  }
}
