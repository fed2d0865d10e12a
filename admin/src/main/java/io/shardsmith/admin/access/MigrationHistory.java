package io.shardsmith.admin.access;

/** Flyway's record of the migrations that a node has had. A new node copies it with the schema. */
public final class MigrationHistory {
  public static final String TABLE = "flyway_schema_history";

  private MigrationHistory() {}
}
