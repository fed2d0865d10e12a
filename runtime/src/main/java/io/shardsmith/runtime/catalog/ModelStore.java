package io.shardsmith.runtime.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Tokens;

/** The model files that the cluster has been given, kept on the catalog for the admin command. */
public final class ModelStore {
  private ModelStore() {}

  /** Adds a file as the newest, unless it is there already. The caller holds the schema lock. */
  public static void add(Session catalog, String file) {
    byte[] content = file.getBytes(UTF_8);
    long digest = Tokens.of(content);
    if (!catalog.query(
        BoundSql.system("select 1 from shardsmith_model where digest = ?", digest), Cursor::next)) {
      long version =
          catalog
              .list(
                  BoundSql.system("select count(*) + 1 from shardsmith_model"),
                  row -> row.getLong(1))
              .getFirst();
      catalog.update(
          BoundSql.system(
              "insert into shardsmith_model values (?, ?, ?)", version, digest, content));
    }
  }
}
