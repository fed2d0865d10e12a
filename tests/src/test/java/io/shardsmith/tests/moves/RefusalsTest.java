package io.shardsmith.tests.moves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.move.Move;
import io.shardsmith.admin.move.Nodes;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Moves that must not start, or must not go on. Each leaves the cluster as it was. */
@Execution(ExecutionMode.CONCURRENT)
class RefusalsTest {
  @OnEachEngine
  void aMoveWhoseCopyCannotBeTrustedIsUndoneAndCanBeResumed(Databases databases) {
    var rig = new Rig(databases);
    List<Long> moving = rig.customersOn(1);
    rig.at(
        "catching up",
        () ->
            rig.node(2)
                .update("update orders set weight = 0.3 where customer_id = " + moving.getFirst()));
    assertUndone(rig, () -> rig.move(Rig.AWAY), "the copy of table orders differs", moving);

    Runnable resume = () -> rig.mover.resume(Throttle.NONE);
    rig.at(
        "freezing",
        () -> {
          rig.onEach("alter table orders add column note varchar(9)");
          rig.node(1).update("update orders set note = 'kept'");
        });
    assertUndone(rig, resume, "table orders was changed on node-1", moving);

    rig.at(
        "waiting for transactions to end",
        () -> {
          try (Wider wider = ShardedWider.open(rig.config())) {
            wider.createSchema();
            wider.wishes().add(new Wider.Wish(moving.getFirst(), 1));
          }
        });
    assertUndone(rig, resume, "table wish was changed on node-1", moving);

    // The first mover sleeps in its freeze while a second one undoes the move.
    rig.at("flipping", rig.mover::abort);
    assertThatThrownBy(resume::run).hasMessageContaining("another command has taken over");
    assertThat(rig.customersOn(1)).isEqualTo(moving);
    rig.assertSettled();

    rig.move(Rig.AWAY);
    assertThat(rig.count(2, "orders where note = 'kept'")).isEqualTo(2L * moving.size());
    assertThat(rig.count(2, "wish")).isOne();
    assertThatThrownBy(() ->
            rig.node(1)
                .update("insert into wish (customer_id, id, shardsmith_token) values (1, 2, -5)"))
        .hasStackTraceContaining("shardsmith_not_owned");
    rig.assertSettled();
  }

  @OnEachEngine
  void whatCouldNotBeFinishedIsNotBegun(Databases databases) {
    var rig = new Rig(databases);
    assertThatThrownBy(() -> rig.move(Rig.BACK)).hasMessageContaining("the source does not own");
    assertThatThrownBy(() -> rig.move(new Move("nothing", 1, 2, List.of(Rig.OF_FIRST))))
        .hasMessageContaining("no group nothing");
    assertRefused(
        rig,
        "alter table orders add column extra int",
        "table orders is not the same on both",
        "alter table orders drop column extra");
    assertRefused(
        rig,
        "create table audit (id bigint primary key, foreign key (id) references customer (id))",
        "table audit has a foreign key to customer, and would stay behind",
        "drop table audit");
    if (databases.engine() == Engine.MARIADB) {
      assertRefused(
          rig,
          "create trigger tally after insert on orders for each row set @n = 1",
          "trigger tally would fire for the copied rows",
          "drop trigger tally");
      assertRefused(
          rig,
          "alter table orders add constraint falls foreign key (customer_id) references customer (id) on delete cascade",
          "foreign key falls of table orders cascades",
          "alter table orders drop foreign key falls");
    }

    var nodes = new Nodes(rig.cluster);
    TestDatabase used = databases.create();
    used.execute("create table precious (id int)", "insert into precious values (1)");
    assertThatThrownBy(() -> nodes.join(used.url(), null))
        .hasMessageContaining("already has rows in table precious");
    assertThatThrownBy(() -> databases.oracle(used).rows("select 1 from shardsmith_node"));
    rig.at("making it a member", () -> nodes.retire(3));
    assertThatThrownBy(() -> nodes.join(databases.create().url(), null))
        .hasMessageContaining("another command has changed the members");
    assertThatThrownBy(() -> nodes.check("jdbc:sqlite:x")).hasMessageContaining("is not for");
    rig.assertSettled();
  }

  @OnEachEngine(Engine.H2)
  void aMoveWaitsForEveryClientToReachItsTarget(Databases databases) {
    var rig = new Rig(databases);
    Proxy proxy = databases.proxy(rig.nodes.getLast());
    try (Market cutOff =
        ShardedMarket.open(ClusterConfig.ofUrls(rig.nodes.getFirst().url(), proxy.url()))) {
      proxy.takeDown();
      Rig.await("the client notices", () -> !cutOff.health().getLast().up());
      assertThatThrownBy(() -> rig.move(Rig.AWAY))
          .hasMessageContaining("a running client cannot reach node-2");
    }
    rig.assertSettled();
  }

  private static void assertUndone(Rig rig, Runnable work, String reason, List<Long> moving) {
    assertThatThrownBy(work::run).hasMessageContaining("was undone").hasMessageContaining(reason);
    assertThat(rig.customersOn(1)).isEqualTo(moving);
    assertThat(rig.customersOn(2)).doesNotContainAnyElementsOf(moving);
    assertThat(rig.shelves.visit(moving.getLast())).isTrue();
  }

  private static void assertRefused(Rig rig, String change, String reason, String undo) {
    rig.nodes.getFirst().execute(change);
    assertThatThrownBy(() -> rig.move(Rig.AWAY)).hasMessageContaining(reason);
    rig.nodes.getFirst().execute(undo);
  }

  /** A later version of the application, which adds a table to the group. */
  @ShardedDatabase(entities = {Market.Customer.class, Wider.Wish.class})
  interface Wider extends Database {
    Wishes wishes();

    @Table("wish")
    @Colocate(Market.Customer.class)
    record Wish(@ShardKey long customerId, @Id int id) {}

    @Repository
    interface Wishes {
      @Insert
      void add(Wish wish);
    }
  }
}
