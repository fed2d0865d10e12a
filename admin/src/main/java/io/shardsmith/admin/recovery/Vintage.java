package io.shardsmith.admin.recovery;

import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.util.Optional;

/**
 * The version of the members that an older copy was restored with. Every move raises that version,
 * so it tells which of two copies is the later. It is set aside before newer members replace it.
 */
final class Vintage {
  private static final String TABLE = "shardsmith_restored";

  private Vintage() {}

  static long of(Session copy) {
    return kept(copy).orElseGet(() -> Members.read(copy).version());
  }

  static void keep(Session copy) {
    if (kept(copy).isEmpty()) {
      copy.execute(
          copy.vendor()
              .systemDdl("create table if not exists " + TABLE + " (version bigint primary key)"));
      copy.update(BoundSql.system("insert into " + TABLE + " values (?)", of(copy)));
    }
  }

  static void forget(Session copy) {
    copy.execute("drop table if exists " + TABLE);
  }

  private static Optional<Long> kept(Session copy) {
    return NodeSchema.read(copy).tables().containsKey(TABLE)
        ? copy.list(BoundSql.system("select version from " + TABLE), row -> row.getLong(1)).stream()
            .findFirst()
        : Optional.empty();
  }
}
