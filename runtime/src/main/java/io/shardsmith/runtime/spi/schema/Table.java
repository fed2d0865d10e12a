package io.shardsmith.runtime.spi.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of the model.
 *
 * @param columns the entity's columns, in the order of its components
 * @param extraColumns the names of columns that queries may use and the entity does not have
 * @param group null for a replicated table
 * @param routedId the id that holds its row's token, if there is one
 * @param referencesReplicated whether a foreign key of this table names a replicated one
 * @param varyingDefaults the extra columns of a replicated table whose default differs by node
 */
public record Table(
    String name,
    List<Column> columns,
    List<String> extraColumns,
    @Nullable Group group,
    List<Column> shardKey,
    List<Column> primaryKey,
    @Nullable Column routedId,
    boolean referencesReplicated,
    List<Column> varyingDefaults,
    Ddl ddl) {

  /** The column in which every sharded row stores its token. */
  public static final String TOKEN_COLUMN = "shardsmith_token";

  /** Starts a table, which is replicated unless it is given a shard key. */
  public static Builder named(String name) {
    return new Builder(name);
  }

  /** Collects a table's parts. */
  public static final class Builder {
    private final String name;
    private List<Column> columns = List.of();
    private List<String> extraColumns = List.of();
    private @Nullable Group group;
    private List<Column> shardKey = List.of();
    private List<Column> primaryKey = List.of();
    private @Nullable Column routedId;
    private boolean referencesReplicated;
    private List<Column> varyingDefaults = List.of();

    private Builder(String name) {
      this.name = name;
    }

    public Builder columns(Column... columns) {
      this.columns = List.of(columns);
      return this;
    }

    public Builder extraColumns(String... names) {
      this.extraColumns = List.of(names);
      return this;
    }

    public Builder shardedBy(Group group, Column... shardKey) {
      this.group = group;
      this.shardKey = List.of(shardKey);
      return this;
    }

    public Builder primaryKey(Column... primaryKey) {
      this.primaryKey = List.of(primaryKey);
      return this;
    }

    public Builder routedId(Column id) {
      this.routedId = id;
      return this;
    }

    public Builder referencesReplicated() {
      this.referencesReplicated = true;
      return this;
    }

    public Builder varyingDefaults(Column... columns) {
      this.varyingDefaults = List.of(columns);
      return this;
    }

    public Table createdBy(Ddl ddl) {
      return new Table(
          name,
          columns,
          extraColumns,
          group,
          shardKey,
          primaryKey,
          routedId,
          referencesReplicated,
          varyingDefaults,
          ddl);
    }
  }
}
