package io.shardsmith.runtime.spi.query;

/** What to do with an entity. */
public enum Write {
  INSERT,
  /** Throws for a missing or stale row. */
  UPDATE,
  UPSERT,
  /** Throws for a missing or stale row only if the entity has a version. */
  DELETE
}
