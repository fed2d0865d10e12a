package io.shardsmith.testkit;

import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.spi.TestHooks;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** The open clients of a test cluster. A change to it is over once each of them has seen it. */
final class Clients {
  private final List<Database> clients = new CopyOnWriteArrayList<>();

  void add(Database client) {
    clients.add(client);
  }

  void clearCaches() {
    open().forEach(TestHooks::clearCaches);
  }

  void awaitNodes(List<String> names) {
    await("clients see the nodes " + names, client -> client.nodes().equals(names));
  }

  void awaitDown(String node) {
    awaitHealth(node, "down", health -> !health.up());
  }

  /** A pool that lost its connections pauses between tries, and fails calls meanwhile. */
  void awaitUp(String node) {
    awaitHealth(
        node,
        "up",
        health ->
            health.up() && health.pool().stream().allMatch(it -> it.idle() + it.active() > 0));
  }

  void close() {
    open().forEach(Database::close);
  }

  private void awaitHealth(String node, String state, Predicate<NodeHealth> reached) {
    await(
        "clients see that " + node + " is " + state,
        client -> client.health().stream().filter(it -> it.node().equals(node)).allMatch(reached));
  }

  private void await(String what, Predicate<Database> reached) {
    Waiting.until(what, () -> open().stream().allMatch(reached));
  }

  private List<Database> open() {
    clients.removeIf(client -> !TestHooks.isOpen(client));
    return clients;
  }
}
