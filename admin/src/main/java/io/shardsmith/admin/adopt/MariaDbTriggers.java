package io.shardsmith.admin.adopt;

import io.shardsmith.admin.adopt.PlainTable.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A trigger has one event. Those of the migration are one statement, so it needs no delimiter. */
final class MariaDbTriggers extends Triggers {
  MariaDbTriggers(PlainSql sql) {
    super(sql);
  }

  @Override
  List<String> inherit(Reference source, Map<String, String> columns) {
    String moved = each(source.columns(), "new.%1$s <> old.%1$s", " or ");
    var onInsert = new ArrayList<String>();
    var onUpdate = new ArrayList<String>();
    columns.forEach((column, targetColumn) -> {
      String name = sql.name(column);
      String inherited = lookUp(source, targetColumn, it -> "new." + sql.name(it));
      // A column that is not null starts out as its type's zero.
      onInsert.add(
          "new.%1$s = if(%3$s, coalesce((%2$s), new.%1$s), new.%1$s)"
              .formatted(name, inherited, unsigned()));
      onUpdate.add(
          "new.%1$s = if(new.%1$s is null or (%4$s and new.%1$s = old.%1$s and (%2$s)), (%3$s), new.%1$s)"
              .formatted(name, moved, inherited, unsigned()));
    });
    return List.of(
        trigger(INHERIT, "before", "insert", source.table(), "set " + String.join(", ", onInsert)),
        trigger(INHERIT, "before", "update", source.table(), "set " + String.join(", ", onUpdate)));
  }

  @Override
  List<String> createLog(String log, String table, List<String> columns) {
    return List.of(
        "create table if not exists %s (%s bigint auto_increment primary key) engine = InnoDB as select %s from %s where false"
            .formatted(sql.name(log), LOG_ID, sql.names(columns), sql.name(table)));
  }

  @Override
  List<String> capture(String log, String table, List<String> columns) {
    String insert =
        "if %s then insert into %s (%s) values %%s; end if"
            .formatted(unsigned(), sql.name(log), sql.names(columns));
    String before = "(" + each(columns, "old.%s", ", ") + ")";
    String after = "(" + each(columns, "new.%s", ", ") + ")";
    return List.of(
        trigger(CAPTURE, "after", "insert", table, insert.formatted(after)),
        trigger(CAPTURE, "after", "update", table, insert.formatted(before + ", " + after)),
        trigger(CAPTURE, "after", "delete", table, insert.formatted(before)));
  }

  @Override
  List<String> fence(String table) {
    String refuse =
        "if %s and @shardsmith_manual is not true and @shardsmith_mover is null then signal sqlstate '42000' set message_text = '%s'; end if"
            .formatted(unsigned(), REFUSAL);
    return Stream.of("insert", "update", "delete")
        .map(event -> trigger(FENCE, "before", event, table, refuse))
        .toList();
  }

  @Override
  String routineDropsQuery() {
    return "select concat('drop ', routine_type, ' ', routine_name) from information_schema.routines"
        + " where routine_schema = database() and locate(?, routine_name) = 1";
  }

  private String unsigned() {
    return sql.vendor
        .writeSignature()
        .replaceFirst("set statement (\\w+) = (\\d+) for ", "@@$1 <> $2");
  }

  private String trigger(String kind, String time, String event, String table, String body) {
    return "create trigger if not exists %s %s %s on %s for each row %s"
        .formatted(Names.of(kind, event + "_" + table), time, event, sql.name(table), body);
  }
}
