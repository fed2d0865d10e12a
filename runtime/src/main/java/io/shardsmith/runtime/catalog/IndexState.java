package io.shardsmith.runtime.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import java.util.HexFormat;
import java.util.List;

/**
 * How far a global index is built, as each node stores it. A change that running clients must know
 * of raises the node's epoch.
 *
 * @param signature tells this definition from another of the same name
 * @param guarded whether its table may refuse writers that do not say that they keep it
 */
public record IndexState(
    String name, String table, String signature, Stage stage, boolean guarded) {
  /** The stages, in their order. Clients that know an index keep it in all of them. */
  public enum Stage {
    /** Clients that do not know it may still start and write. */
    ANNOUNCED,
    /** They are refused, and the older rows are getting their entries. */
    FILLING,
    /** Every row has its entry, so lookups use it. */
    READY
  }

  public static IndexState of(GlobalIndex index, Stage stage, boolean guarded) {
    return new IndexState(index.name(), index.table().name(), signatureOf(index), stage, guarded);
  }

  public static String signatureOf(GlobalIndex index) {
    String described = index.name() + " " + StoredObject.of(index).definition();
    return HexFormat.of().toHexDigits(Tokens.of(described.getBytes(UTF_8)));
  }

  public static List<IndexState> readAll(Session session) {
    return session.list(
        BoundSql.system(
            "select index_name, table_name, signature, stage, guarded from shardsmith_global_index"),
        row ->
            new IndexState(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                Stage.valueOf(row.getString(4)),
                row.getBoolean(5)));
  }

  /** Stores it, in place of any state of the same name. */
  public void store(Session session) {
    session.update(
        BoundSql.system("delete from shardsmith_global_index where index_name = ?", name));
    session.update(
        BoundSql.system(
            "insert into shardsmith_global_index (index_name, table_name, signature, stage,"
                + " guarded) values (?, ?, ?, ?, ?)",
            name,
            table,
            signature,
            stage.name(),
            guarded));
  }

  /** Tells whoever builds the index that a client which would not keep it is still running. */
  public void object(Session catalog) {
    catalog.update(
        BoundSql.system(
            "update shardsmith_global_index set objections = objections + 1 where index_name = ?",
            name));
  }
}
