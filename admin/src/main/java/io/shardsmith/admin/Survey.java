package io.shardsmith.admin;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * How a plain database differs from a model.
 *
 * @param migration the statements that close every difference that is not a refusal, to be run in
 *     order and outside a transaction
 * @param otherTables those that the model lacks, which stay on the first node
 * @param begun whether an earlier run has started to adopt it
 */
public record Survey(
    List<Difference> differences, List<String> migration, List<String> otherTables, boolean begun) {

  /**
   * One thing that keeps the database from being adopted.
   *
   * @param refusal whether it takes a decision, so that the migration does not close it
   */
  public record Difference(String table, String problem, String remedy, boolean refusal) {
    @Override
    public String toString() {
      return table + ": " + problem + "; " + remedy;
    }
  }

  public boolean fits() {
    return differences.isEmpty();
  }

  public List<Difference> refusals() {
    return differences.stream().filter(Difference::refusal).toList();
  }

  /** The migration as a file for Flyway or the database's own client. */
  public String script() {
    return "-- Run this outside a transaction. If it stops halfway, adopt prints what is left.\n"
        + migration.stream().map(statement -> statement + ";\n").collect(joining());
  }
}
