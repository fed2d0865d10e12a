package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.merge.MergePlan;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How to run a statement that has passed every check.
 *
 * @param sql the statement as written, for each node of the route
 * @param columns what a select or a {@code returning} gives; none for any other write
 * @param target the table that a write changes
 * @param tables the tables that it uses, each once
 * @param parameters those that the SQL names, each once
 * @param merge how to combine several nodes' rows; none if it is enough to concatenate them
 * @param capture none unless it is a write whose rows the runtime must know
 * @param citusFault what in it Citus could answer wrongly
 */
public record Plan(
    Kind kind,
    Route route,
    Template sql,
    List<ResultColumn> columns,
    Optional<Table> target,
    List<UsedTable> tables,
    List<Parameter> parameters,
    Set<Flag> flags,
    Optional<MergePlan> merge,
    Optional<Capture> capture,
    Optional<String> citusFault) {

  public enum Kind {
    SELECT,
    INSERT,
    UPDATE,
    DELETE
  }

  public enum Flag {
    READS_REPLICATED,
    /** A select that locks its rows. */
    LOCKING,
    /** The outermost select has a limit or an offset. */
    LIMITED,
    /** MariaDB reads the text as the proof did only in the right {@code sql_mode}. */
    DEPENDS_ON_SQL_MODE,
    /** If the route finds no key there are no rows, so the statement need not run. */
    EMPTY_WITHOUT_KEYS
  }

  /**
   * A table, and the names of those of its columns that the statement needs.
   *
   * @param aliases what the outermost FROM calls it; {@link Edits#name} spells one for a dialect
   * @param searched the columns that a local index could help to find or order its rows by
   */
  public record UsedTable(
      Table table, List<String> columns, List<String> aliases, List<String> searched) {}

  public Plan {
    columns = List.copyOf(columns);
    tables = List.copyOf(tables);
    parameters = List.copyOf(parameters);
    flags = Set.copyOf(flags);
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }
}
