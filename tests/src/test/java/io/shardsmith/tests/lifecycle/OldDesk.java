package io.shardsmith.tests.lifecycle;

import io.shardsmith.admin.Admin;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Models;
import io.shardsmith.tests.TestDatabase;
import java.nio.file.Path;

/** The help desk's tables as they were before anyone thought of sharding them. */
final class OldDesk {
  static final Path MODEL = Models.fileOf(Desk.class);
  static final String LONG_AGO = "2020-01-01 00:00:00";

  private OldDesk() {}

  /** Account n has ticket n, which has note n. */
  static TestDatabase create(Databases databases, int accounts) {
    TestDatabase database = databases.create();
    Engine engine = databases.engine();
    String id =
        engine == Engine.MARIADB ? "default nextval(account_ids)" : "generated always as identity";
    String touched =
        switch (engine) {
          case POSTGRESQL -> "timestamp";
          case MARIADB -> "datetime on update current_timestamp";
          case H2 -> "timestamp on update current_timestamp";
        };
    String numbers = Models.numbers(engine, accounts);
    if (engine == Engine.MARIADB) {
      database.execute("create sequence account_ids");
    }
    database.execute(
        "create table plan (code varchar(10) primary key, price decimal(6, 1))",
        """
        create table account (id bigint %s primary key, email varchar(60) not null,
          plan varchar(10) default 'it''s' not null, touched %s,
          constraint one_email unique (email), foreign key (plan) references plan (code))\
        """
            .formatted(id, touched),
        """
        create table ticket (id int primary key, account_id bigint not null,
          topic varchar(255) not null, minutes int not null,
          foreign key (account_id) references account (id))\
        """,
        """
        create table note (id int primary key, ticket_id int not null, author varchar(255) not null,
          touched %s, foreign key (ticket_id) references ticket (id))\
        """
            .formatted(touched),
        "create table audit (line varchar(100))",
        "insert into plan values ('it''s', 9.5)",
        "insert into account (email, touched) select concat('a', n), timestamp '%s' from %s order by n"
            .formatted(LONG_AGO, numbers),
        "insert into ticket select n, n, concat('t', mod(n, 100)), 5 from " + numbers,
        "insert into note select n, n, concat('w', mod(n, 100)), timestamp '%s' from %s"
            .formatted(LONG_AGO, numbers));
    return database;
  }

  static ClusterConfig config(TestDatabase database) {
    return ClusterConfig.ofUrls(database.url()).withPoolSize(3);
  }

  static TestDatabase migrated(Databases databases, int accounts) {
    TestDatabase database = create(databases, accounts);
    database.execute(Admin.survey(config(database), MODEL).migration().toArray(String[]::new));
    return database;
  }
}
