package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.placement.Estate.Tenant;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.h2.api.Trigger;

/** A move creates and drops triggers, and H2 does not keep that apart from running statements. */
public class H2TriggerChangeTest {
  private static final AtomicReference<Runnable> DURING_NEXT_WRITE =
      new AtomicReference<>(() -> {});

  /** H2 runs in this process, and makes this by its name. */
  public static final class Hook implements Trigger {
    @Override
    public void fire(Connection connection, Object[] before, Object[] after) {
      DURING_NEXT_WRITE.getAndSet(() -> {}).run();
    }
  }

  @OnEachEngine(Engine.H2)
  void aStatementThatMeetsANewTriggerRunsAgain(Databases databases) {
    Site<Estate> site = Site.ofTenants(databases, 1, 0);
    TestDatabase node = site.nodes.getFirst();
    node.execute(createTrigger("first"));

    DURING_NEXT_WRITE.set(() -> node.execute(createTrigger("second")));
    site.client.tenants().add(List.of(new Tenant(1, "once")));
    assertThat(site.client.tenants().ids()).containsExactly(1L);

    DURING_NEXT_WRITE.set(() -> {
      throw new NullPointerException("a fault of the application's own trigger");
    });
    assertThatThrownBy(() -> site.client.tenants().add(List.of(new Tenant(2, "never"))))
        .isExactlyInstanceOf(DatabaseException.class);
  }

  private static String createTrigger(String name) {
    return "create trigger %s_hook after insert on tenant for each row call '%s'"
        .formatted(name, Hook.class.getName());
  }
}
