package io.shardsmith.admin.move.dialect;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;

/**
 * An entry of the log that the guards write while a range is being sent.
 *
 * @param key which rows changed, in a form that only the node's {@link Rows} can read
 */
public record LogEntry(long id, String table, String key) {
  public static final String LOG = "shardsmith_change";

  /** In one snapshot, ids can be paged through. Between two, a lower one may yet commit. */
  public static List<LogEntry> page(Session snapshot, long after, int size) {
    return snapshot.list(
        BoundSql.system(
            "select id, table_name, row_key from "
                + LOG
                + " where id > ? order by id limit "
                + size,
            after),
        row -> new LogEntry(row.getLong(1), row.getString(2), row.getString(3)));
  }

  public static void forgetAll(Session source) {
    source.update(BoundSql.system("delete from " + LOG));
  }

  static String ddl(Vendor vendor, String identity) {
    return vendor.systemDdl(
        "create table if not exists %s (id bigint %s primary key, table_name varchar(64) not null, row_key text not null)"
            .formatted(LOG, identity));
  }
}
