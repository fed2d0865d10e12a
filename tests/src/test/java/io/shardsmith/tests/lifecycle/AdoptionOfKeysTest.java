package io.shardsmith.tests.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Survey;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Models;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * A composite text key that two generations of children lack, and a primary key in another order.
 */
@Execution(ExecutionMode.CONCURRENT)
class AdoptionOfKeysTest {
  @ShardedDatabase(
      entities = {Farm.Field.class, Farm.Row.class, Farm.Plant.class, Farm.Visit.class})
  interface Farm extends Database {
    @Table("field")
    record Field(@ShardKey @Column(length = 20) String region, @ShardKey long number) {}

    @Table("row")
    @Colocate(Field.class)
    @ForeignKey(Field.class)
    record Row(@ShardKey @Column(length = 20) String region, @ShardKey long number, @Id int id) {}

    @Table("plant")
    @Colocate(Field.class)
    record Plant(
        @ShardKey @Column(length = 20) String region,
        @ShardKey long number,
        @Id int id,
        @ForeignKey(Row.class) int rowId) {}

    @Table("visit")
    @Colocate(Field.class)
    record Visit(
        @ShardKey @Column(length = 20) String region,
        @ShardKey long number,
        @Id @GlobalIndex(unique = true) int id) {}
  }

  @OnEachEngine
  void fillsAndReordersThem(Databases databases, Engine engine) {
    TestDatabase database = databases.create();
    Oracle old = databases.oracle(database);
    String row = engine == Engine.H2 ? "`row`" : "\"row\"";
    List.of(
            "create table field (number int, region varchar(10), primary key (number, region))",
            """
            create table %s (id int primary key, region varchar(10) not null, number int not null,
              foreign key (number, region) references field (number, region))\
            """,
            "create table plant (id int primary key, row_id int, foreign key (row_id) references %s (id))",
            "insert into field values (1, 'N''é'), (2, 'south')",
            "insert into %s values (10, 'N''é', 1), (20, 'south', 2)",
            "insert into plant select n, 10 + 10 * mod(n, 2) from " + Models.numbers(engine, 1100))
        .forEach(sql -> old.update(sql.replace("%s", row)));
    var config = ClusterConfig.ofUrls(database.url());
    Path model = Models.fileOf(Farm.class);

    Survey survey = Admin.survey(config, model);
    assertThat(survey.refusals()).isEmpty();
    database.execute(survey.migration().toArray(String[]::new));
    Admin.adopt(config, model, Progress.NONE);
    old.update("insert into plant (id, row_id) values (2000, 10)");

    try (Admin admin = Admin.open(config)) {
      admin.fenceOtherWriters();
      assertThat(admin.verify().findings()).isEmpty();
    }
    ShardedFarm.open(config).close();
    assertThat(
            old.list(
                String.class,
                "select concat(region, number, ' ', count(*)) from plant group by region, number"))
        .containsExactlyInAnyOrder("N'é1 551", "south2 550");
    old.update(
        engine == Engine.POSTGRESQL
            ? "set shardsmith.manual = true"
            : "set @shardsmith_manual = true");
    for (String parent : List.of("field", row)) {
      assertThatThrownBy(() -> old.update("delete from " + parent))
          .rootCause()
          .message()
          .containsIgnoringCase("constraint");
    }
  }
}
