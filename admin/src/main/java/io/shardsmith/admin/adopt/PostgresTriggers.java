package io.shardsmith.admin.adopt;

import io.shardsmith.admin.adopt.PlainTable.Reference;
import java.util.List;
import java.util.Map;

/** The functions run with their owner's rights, since an outsider has none on the log. */
final class PostgresTriggers extends Triggers {
  PostgresTriggers(PlainSql sql) {
    super(sql);
  }

  @Override
  List<String> inherit(Reference source, Map<String, String> columns) {
    String name = Names.of(INHERIT, source.table());
    var body = new StringBuilder();
    columns.forEach((column, targetColumn) ->
        body.append(
            """
              if new.%1$s is null or (new.%1$s = old.%1$s and (%2$s)) then
                new.%1$s := (%3$s);
              end if;
            """
                .formatted(
                    sql.name(column),
                    each(source.columns(), "new.%1$s <> old.%1$s", " or "),
                    lookUp(source, targetColumn, it -> "new." + sql.name(it)))));
    return List.of(
        function(name, body + "  return new;"),
        trigger(name, "before insert or update", source.table(), "row when (" + unsigned() + ")"));
  }

  @Override
  List<String> capture(String log, String table, List<String> columns) {
    String name = Names.of(CAPTURE, table);
    String insert = "insert into %s (%s) values".formatted(sql.name(log), sql.names(columns));
    String before = each(columns, "old.%s", ", ");
    String after = each(columns, "new.%s", ", ");
    String body =
        """
        if tg_op <> 'INSERT' and row(%2$s) is distinct from row(%3$s) then %1$s (%2$s); end if;
        if tg_op <> 'DELETE' then %1$s (%3$s); end if;
        return null;\
        """
            .formatted(insert, before, after);
    return List.of(
        function(name, body),
        trigger(name, "after insert or update or delete", table, "row when (" + unsigned() + ")"));
  }

  /** For each statement, so that one whose rows have moved away fails too. */
  @Override
  List<String> fence(String table) {
    String name = Names.of(FENCE, "all");
    return List.of(
        function(name, "raise insufficient_privilege using message = '" + REFUSAL + "';"),
        trigger(
            name,
            "before insert or update or delete or truncate",
            table,
            "statement when (%s and coalesce(current_setting('shardsmith.manual', true), '') <> 'true')"
                .formatted(unsigned())));
  }

  @Override
  String letIn() {
    return "set shardsmith.manual = true";
  }

  @Override
  String drop(PlainSchema.Trigger trigger) {
    return super.drop(trigger) + " on " + sql.name(trigger.table());
  }

  @Override
  String routineDropsQuery() {
    return "select 'drop routine ' || oid::regprocedure from pg_proc where starts_with(proname, ?)"
        + " and pronamespace = (select oid from pg_namespace where nspname = current_schema())";
  }

  private String unsigned() {
    return "not starts_with(current_query(), '" + sql.vendor.writeSignature() + "')";
  }

  private String function(String name, String body) {
    return """
    create or replace function %s() returns trigger
    language plpgsql security definer set search_path from current as $$
    begin
    %s
    end $$\
    """
        .formatted(name, body);
  }

  private String trigger(String name, String events, String table, String each) {
    return "create or replace trigger %s %s on %s for each %s execute function %1$s()"
        .formatted(name, events, sql.name(table), each);
  }
}
