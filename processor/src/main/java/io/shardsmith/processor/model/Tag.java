package io.shardsmith.processor.model;

/** The stable name that starts each diagnostic, and its section in the docs. */
public enum Tag {
  MISSING_SHARD_KEY("MissingShardKey"),
  NOT_COLOCATED("NotColocated"),
  CANNOT_MERGE("CannotMerge"),
  SHARD_KEY_UPDATE("ShardKeyUpdate"),
  POOR_SHARD_KEY("PoorShardKey"),
  COLOCATION_MISMATCH("ColocationMismatch"),
  UNENFORCEABLE_UNIQUE("UnenforceableUnique"),
  UNENFORCEABLE_FOREIGN_KEY("UnenforceableForeignKey"),
  SQL_SYNTAX("SqlSyntax"),
  UNKNOWN_TABLE("UnknownTable"),
  UNKNOWN_COLUMN("UnknownColumn"),
  UNKNOWN_PARAMETER("UnknownParameter"),
  TYPE_MISMATCH("TypeMismatch"),
  UNSUPPORTED_SQL("UnsupportedSql"),
  INVALID_DATABASE("InvalidDatabase"),
  INVALID_ENTITY("InvalidEntity"),
  INVALID_REPOSITORY("InvalidRepository"),
  INVALID_MESSAGE("InvalidMessage"),
  UNUSED_PARAMETER("UnusedParameter"),
  UNNEEDED_SCATTER_GATHER("UnneededScatterGather");

  private final String label;

  Tag(String label) {
    this.label = label;
  }

  /** The tag as users see it, and as they write it in {@code @SuppressWarnings}. */
  public String label() {
    return label;
  }
}
