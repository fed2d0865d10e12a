package io.shardsmith.admin.move;

import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The moves that are left to do, in their order, as the catalog stores them. */
final class Agenda {
  private static final String TABLE = "shardsmith_agenda";

  /** A move, with the id under which its nodes record it. */
  record Item(UUID id, Move move) {}

  private Agenda() {}

  static List<Item> read(Session catalog) {
    if (!NodeSchema.read(catalog).tables().containsKey(TABLE)) {
      return List.of();
    }
    record Head(UUID id, String group, int source, int target) {}
    var ranges = new LinkedHashMap<Head, List<Range<Integer>>>();
    catalog
        .list(
            BoundSql.system(
                "select move_id, group_name, source_node, target_node, first_token, last_token from "
                    + TABLE
                    + " order by place"),
            row ->
                Map.entry(
                    new Head(row.getUuid(1), row.getString(2), row.getInt(3), row.getInt(4)),
                    new Range<>(row.getLong(5), row.getLong(6), row.getInt(4))))
        .forEach(
            it -> ranges.computeIfAbsent(it.getKey(), _ -> new ArrayList<>()).add(it.getValue()));
    var items = new ArrayList<Item>();
    ranges.forEach((head, some) ->
        items.add(new Item(head.id, new Move(head.group, head.source, head.target, some))));
    return items;
  }

  static void create(Session catalog) {
    catalog.execute(
        catalog
            .vendor()
            .systemDdl(
                """
                create table if not exists %s (place integer not null, move_id uuid not null,
                  group_name varchar(64) not null, source_node integer not null,
                  target_node integer not null, first_token bigint not null,
                  last_token bigint not null, cleared_at bigint not null,
                  primary key (move_id, first_token))\
                """
                    .formatted(TABLE)));
  }

  static void store(Session catalog, List<Item> items) {
    var inserts = new ArrayList<BoundSql>();
    for (Item item : items) {
      Move move = item.move;
      for (Range<Integer> range : move.ranges()) {
        inserts.add(
            BoundSql.system(
                "insert into " + TABLE + " values (?, ?, ?, ?, ?, ?, ?, 0)",
                inserts.size(),
                item.id,
                move.group(),
                move.source(),
                move.target(),
                range.first(),
                range.last()));
      }
    }
    catalog.batch(inserts);
  }

  /** Notes whether the nodes' leases have ended, and clients were seen to reach the targets. */
  static void setCleared(Session catalog, boolean cleared) {
    catalog.update(
        BoundSql.system(
            "update "
                + TABLE
                + " set cleared_at = "
                + (cleared ? catalog.vendor().nowMicros() : "0")));
  }

  /** Within the last minute. After longer, there may be other clients. */
  static boolean isCleared(Session catalog) {
    return catalog.query(
        BoundSql.system(
            "select 1 from %s where cleared_at > %s - 60000000 limit 1"
                .formatted(TABLE, catalog.vendor().nowMicros())),
        Cursor::next);
  }

  static void remove(Session catalog, List<Item> items) {
    catalog.batch(
        items.stream()
            .map(it -> BoundSql.system("delete from " + TABLE + " where move_id = ?", it.id))
            .toList());
  }
}
