package io.shardsmith.admin.move.dialect;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;

/** The rows of a table for which a condition holds. */
public record Selection(LiveTable table, String condition) {
  public static Selection whole(LiveTable table) {
    return new Selection(table, "true");
  }

  public static Selection of(LiveTable table, String group, TokenSet tokens) {
    var rows = new Selection(table, Rows.of(table.dialect()).condition(tokens));
    return table.isShared()
        ? rows.and(LiveTable.GROUP_COLUMN + " = " + LiveTable.literal(group))
        : rows;
  }

  public long count(Session session) {
    return session.list(BoundSql.system(select("count(*)")), row -> row.getLong(1)).getFirst();
  }

  public boolean exists(Session session) {
    return session.query(BoundSql.system(select("1") + " limit 1"), Cursor::next);
  }

  Selection and(String more) {
    return new Selection(table, "(" + more + ") and " + condition);
  }

  String select(String list) {
    return "select " + list + " from " + table.quoted() + " where " + condition;
  }

  BoundSql delete() {
    return BoundSql.system("delete from " + table.quoted() + " where " + condition);
  }
}
