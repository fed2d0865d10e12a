package io.shardsmith.runtime.spi.query;

/** An argument that becomes a part of the statement, at a {@link Sql.Slot}. */
@FunctionalInterface
public interface Fragment {
  /** May be called several times, and from several threads: once for each node and attempt. */
  void writeTo(SqlWriter out);
}
