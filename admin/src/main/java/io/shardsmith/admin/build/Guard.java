package io.shardsmith.admin.build;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.KeptIndexes;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.vendor.Vendor;

/**
 * Makes one node refuse a new term from any session that has not declared the index. A client's
 * single statement commits with no check afterwards, and may have been on its way for any length of
 * time, so only the database can stop it, and the guard stays for as long as the index does.
 */
final class Guard {
  private final GlobalIndex index;
  private final Vendor vendor;
  private final OnlineDdl ddl;
  private final String name;
  private final String table;
  private final String signature;

  Guard(AdminCluster cluster, GlobalIndex index, Node node) {
    this.index = index;
    this.vendor = cluster.vendor();
    this.ddl = new OnlineDdl(cluster, node);
    this.name = KeptIndexes.GUARD_PREFIX + index.name();
    this.table = vendor.quote(index.table().name());
    this.signature = IndexState.signatureOf(index);
  }

  /** Returns once every write that the guard did not see has committed or rolled back. */
  void raise() {
    switch (vendor.dialect()) {
      case POSTGRESQL -> raiseOnPostgreSql();
      case MARIADB -> raiseOnMariaDb();
      case H2 -> raiseOnH2();
    }
    ddl.awaitWriters(index.table().name());
  }

  void lower() {
    switch (vendor.dialect()) {
      case POSTGRESQL -> ddl.run("drop function if exists " + name + " cascade");
      case MARIADB -> {
        ddl.run("drop trigger if exists " + triggerOn("insert"));
        ddl.run("drop trigger if exists " + triggerOn("update"));
      }
      case H2 -> ddl.run("alter table %s drop constraint if exists %s".formatted(table, name));
    }
  }

  /**
   * Creating a trigger waits for every writer of the table, prepared ones too. Only the function
   * names the columns, since a trigger that did would block changes of their types.
   */
  private void raiseOnPostgreSql() {
    ddl.run(
        """
        create or replace function %s() returns trigger language plpgsql as $$
        begin
          if %s and (tg_op = 'INSERT' or %s) then
            raise check_violation using message = 'a new term violates check constraint "%1$s"';
          end if;
          return null;
        end $$\
        """
            .formatted(
                name, hasTerm("new."), eachColumn("new.%1$s is distinct from old.%1$s", " or ")));
    ddl.run(
        """
        create or replace trigger %s after insert or update on %s for each row
        when (strpos(coalesce(current_setting('shardsmith.keeps', true), ''), '%s') = 0)
        execute function %1$s()\
        """
            .formatted(name, table, signature));
  }

  private void raiseOnMariaDb() {
    String trigger =
        """
        create or replace trigger %s after %s on %s for each row
        if locate('%s', cast(coalesce(@shardsmith_keeps, '') as binary)) = 0 and %s then
          signal sqlstate '23000' set mysql_errno = 4025, message_text = 'CONSTRAINT `%s` failed';
        end if\
        """;
    String changed = " and not (" + eachColumn("new.%1$s <=> old.%1$s", " and ") + ")";
    ddl.run(
        trigger.formatted(triggerOn("insert"), "insert", table, signature, hasTerm("new."), name));
    ddl.run(
        trigger.formatted(
            triggerOn("update"), "update", table, signature, hasTerm("new.") + changed, name));
  }

  /** H2's triggers need Java code on the server, so a constraint stands in. */
  private void raiseOnH2() {
    ddl.run(
        "alter table %s add constraint if not exists %s check (not (%s) or locate('%s', coalesce(@shardsmith_keeps, '')) > 0) nocheck"
            .formatted(table, name, hasTerm(""), signature));
  }

  private String triggerOn(String event) {
    return "shardsmith_" + event.substring(0, 3) + "_" + index.name();
  }

  private String hasTerm(String row) {
    return eachColumn(row + "%s is not null", " and ");
  }

  private String eachColumn(String format, String separator) {
    return index.columns().stream()
        .map(column -> format.formatted(vendor.quote(column.name())))
        .collect(joining(separator));
  }
}
