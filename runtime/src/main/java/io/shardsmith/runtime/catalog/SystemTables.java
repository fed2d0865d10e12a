package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;
import java.util.UUID;

/** Creates the tables that every node has. Their layout is a stored format. */
public final class SystemTables {
  /** The version of everything that this release stores. */
  static final int FORMAT = 1;

  /** Exists on an adopted database until its other writers are fenced off. */
  public static final String ADOPTION = "shardsmith_adoption";

  /** The node's own table comes last, so that its row proves that all the others exist. */
  private static final List<String> TABLES =
      List.of(
          """
          shardsmith_member (node_number integer primary key, instance_id uuid not null,
            address varchar(2000) not null, direct_address varchar(2000),
            is_catalog boolean not null, state varchar(16) not null, awaited boolean not null,
            least_epoch bigint not null, objections bigint not null)\
          """,
          """
          shardsmith_move (move_id uuid not null, group_name varchar(64) not null,
            first_token bigint not null, last_token bigint not null, source_node integer not null,
            target_node integer not null, stage varchar(16) not null, seal bigint not null,
            primary key (move_id, first_token))\
          """,
          """
          shardsmith_range (group_name varchar(64) not null, first_token bigint not null,
            last_token bigint not null, node_number integer not null,
            primary key (group_name, first_token))\
          """,
          """
          shardsmith_object (kind varchar(16) not null, object_name varchar(64) not null,
            table_name varchar(64) not null, definition varchar(4000) not null,
            primary key (kind, object_name))\
          """,
          """
          shardsmith_model (version bigint primary key, digest bigint not null,
            content blob not null)\
          """,
          """
          shardsmith_global_index (index_name varchar(64) primary key,
            table_name varchar(64) not null, signature varchar(16) not null,
            stage varchar(16) not null, guarded boolean not null,
            objections bigint default 0 not null, builder uuid, filled_to blob,
            filled_rows bigint default 0 not null, filled_epoch bigint)\
          """,
          "shardsmith_lock (lock_name varchar(64) primary key)",
          """
          shardsmith_outbox (id uuid primary key, group_name varchar(64) not null,
            shardsmith_token bigint not null, to_group varchar(64) not null,
            to_token bigint not null, lane bigint not null, serial_number bigint not null,
            kind varchar(100) not null, payload blob not null, sent_at bigint not null,
            due_at bigint not null, attempts integer not null, parked boolean not null,
            failure varchar(2000), unique (lane, serial_number, id),
            unique (due_at, serial_number, id))\
          """,
          """
          shardsmith_receipt (id uuid primary key, group_name varchar(64) not null,
            shardsmith_token bigint not null, from_group varchar(64) not null,
            from_token bigint not null)\
          """,
          """
          shardsmith_relay (lease_name varchar(64) primary key, holder uuid not null,
            ends_at bigint not null)\
          """,
          """
          shardsmith_indexed (id uuid primary key, group_name varchar(64) not null,
            shardsmith_token bigint not null, index_name varchar(64) not null,
            digest uuid not null, entry_token bigint not null, removal blob not null)\
          """,
          """
          shardsmith_saga (saga_name varchar(64) not null, saga_id varchar(255) not null,
            group_name varchar(64) not null, shardsmith_token bigint not null, outcome blob,
            primary key (saga_name, saga_id))\
          """,
          """
          shardsmith_load (client_id uuid not null, serial_number bigint not null,
            reported_at bigint not null, report blob not null,
            primary key (client_id, serial_number))\
          """,
          "shardsmith_placement (version bigint primary key, content blob not null)",
          """
          shardsmith_heartbeat (client_id uuid primary key, sent_nanos bigint not null,
            sent_millis bigint not null)\
          """,
          "shardsmith_marker (stamp uuid primary key, shardsmith_token bigint)",
          "shardsmith_decision (transaction_id uuid primary key)",
          """
          shardsmith_sweep (index_name varchar(64) primary key, last_term blob not null,
            last_row_token bigint not null)\
          """,
          "shardsmith_id (issuer integer primary key, next_count bigint not null)",
          "shardsmith_replica (id integer primary key, applied bigint not null)",
          """
          shardsmith_replica_log (entry_number bigint primary key, ends_write boolean not null,
            statements blob not null)\
          """,
          """
          shardsmith_node (id integer primary key, format_version integer not null,
            instance_id uuid not null, cluster_id uuid, epoch bigint not null,
            moving boolean not null, lost_at bigint not null, gained_at bigint not null,
            generation bigint not null, members_version bigint not null,
            adopted boolean not null)\
          """);

  private SystemTables() {}

  public static boolean existIn(Session session) {
    return session.query(
        BoundSql.system(
            // Not lower(), which on H2 follows the JVM's locale: in Turkish, I does not become i.
            "select 1 from information_schema.tables"
                + " where table_name in ('shardsmith_node', 'SHARDSMITH_NODE')"
                + " and table_schema = "
                + session.vendor().currentSchema()),
        Cursor::next);
  }

  /** Gives a database its system tables and its identity, unless it has them. */
  public static void create(Session session) {
    for (String table : TABLES) {
      String ddl = session.vendor().systemDdl("create table if not exists " + table);
      try {
        session.execute(ddl);
      } catch (DatabaseException _) {
        // "If not exists" still fails while another client creates the same table.
        session.execute(ddl);
      }
    }
    insertUnlessPresent(session, BoundSql.system("insert into shardsmith_replica values (1, 0)"));
    insertUnlessPresent(
        session,
        BoundSql.system(
            "insert into shardsmith_node values (1, ?, ?, null, 0, false, 0, 0, 0, 0, false)",
            FORMAT,
            UUID.randomUUID()));
  }

  /** The name of the table, and of the group, that holds a global index's entries. */
  public static String entryTableOf(GlobalIndex index) {
    return "shardsmith_index_" + index.name();
  }

  /** An entry says that rows with {@code row_token} may have the term. */
  public static void createEntryTable(Session session, GlobalIndex index) {
    Vendor vendor = session.vendor();
    Table entries = index.entries();
    if (entries != null) {
      TableCreation.run(session, entries);
      return;
    }
    // The name goes in last, since it is the user's and must not be read as a type.
    session.execute(
        vendor
            .systemDdl(
                "create table %s (term bytes not null, row_token bigint not null,"
                    + " stamp uuid not null, shardsmith_token bigint not null, primary key (%s))")
            .formatted(
                vendor.quote(entryTableOf(index)), index.unique() ? "term" : "term, row_token"));
  }

  public static void insertUnlessPresent(Session session, BoundSql insert) {
    try {
      session.update(insert);
    } catch (DuplicateKeyException _) {
      // Another client, or an earlier attempt, got there first.
    }
  }
}
