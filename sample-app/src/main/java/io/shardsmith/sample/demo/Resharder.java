package io.shardsmith.sample.demo;

import io.micronaut.context.annotation.Property;
import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Change;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.Throttle;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.sample.shop.Customer;
import io.shardsmith.sample.shop.Refusal;
import io.shardsmith.sample.shop.Shop;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.BiFunction;

/** Changes the cluster's layout while the shop runs, as the {@code shardsmith} command would. */
@Singleton
public final class Resharder {
  public enum Stage {
    IDLE,
    RUNNING,
    DONE,
    FAILED
  }

  /** How the latest change stands. */
  public record State(Stage stage, String text) {}

  private final Shop shop;
  private final ClusterConfig config;
  private final List<String> spareUrls;
  private volatile State state = new State(Stage.IDLE, "");

  Resharder(
      Shop shop, ClusterConfig config, @Property(name = "shop.spare-urls") List<String> spareUrls) {
    this.shop = shop;
    this.config = config;
    this.spareUrls = spareUrls;
  }

  public State state() {
    return state;
  }

  /** The databases that are not nodes yet. */
  public List<String> spares() {
    return spareUrls.stream().skip(shop.nodes().size() - config.urls().size()).toList();
  }

  public void addNode() {
    start(
        "Adding a node",
        (admin, url) -> {
          Plan plan = admin.addNode(url);
          return "Added a node, and moved %d rows to it.".formatted(plan.moved().rows());
        });
  }

  /** A node of weight 0 gets no share of the keys, and so holds only what is pinned to it. */
  public void isolate(Customer customer) {
    start(
        "Moving " + customer.name() + " to a new node",
        (admin, url) -> {
          admin.apply(
              new Change.AddNode(url, /* directUrl= */ null, /* weight= */ 0), Throttle.NONE);
          String node = admin.status().nodes().getLast().name();
          admin.pin(TenantKey.of("customer", customer.id()), node);
          return "%s now has %s alone.".formatted(customer.name(), node);
        });
  }

  /** Runs a change in the background, with the URL of a spare database. It says what it did. */
  private synchronized void start(String title, BiFunction<Admin, String, String> change) {
    if (state.stage() == Stage.RUNNING) {
      throw new Refusal("The cluster is being changed already.");
    }
    String url =
        spares().stream().findFirst().orElseThrow(() -> new Refusal("No spare database is left."));
    state = new State(Stage.RUNNING, title + "…");
    Thread.startVirtualThread(() -> {
      try (Admin admin =
          Admin.open(
              config, (task, _, _) -> state = new State(Stage.RUNNING, title + ": " + task))) {
        admin.resumeMoves(Throttle.NONE); // In case an earlier run was stopped halfway.
        state = new State(Stage.DONE, change.apply(admin, url));
      } catch (RuntimeException e) {
        state = new State(Stage.FAILED, title + " failed: " + e.getMessage());
      }
    });
  }
}
