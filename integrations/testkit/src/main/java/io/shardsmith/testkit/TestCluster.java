package io.shardsmith.testkit;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.Admin;
import io.shardsmith.framework.DatabaseType;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Transactions;
import io.shardsmith.runtime.spi.TestHooks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A throwaway cluster with its schema. {@link ShardedTest} injects one; without JUnit, {@link
 * #start} one.
 *
 * {@snippet :
 * cluster.stopNode("node-2");
 * assertThrows(NodeUnavailableException.class, () -> shop.orders().totals());
 * cluster.startNode("node-2");
 * }
 */
public final class TestCluster<D extends Database> implements AutoCloseable {
  /** The most nodes that a test cluster may start with. */
  public static final int MOST_NODES = 32;

  private static final String OWN_NUMBER =
      "select cast(node_number as bigint) from shardsmith_member m"
          + " join shardsmith_node n on n.instance_id = m.instance_id";

  private final DatabaseType<D> type;
  private final TestServer server;
  private final int size;
  private final List<TestNode> created = new ArrayList<>();
  private final Map<String, TestNode> nodes = new LinkedHashMap<>();
  private final Set<String> stopped = new HashSet<>();
  private final Clients clients = new Clients();
  private final CallRecorder recorder = new CallRecorder();
  private List<Long> firstEpochs = List.of();
  private @Nullable D database;

  private TestCluster(Class<D> type, TestServer server, int size) {
    this.type = new DatabaseType<>(type);
    this.server = server;
    this.size = size;
  }

  /** Starts a cluster for a {@code @ShardedDatabase} interface. The caller closes it. */
  public static <D extends Database> TestCluster<D> start(
      Class<D> type, TestServer server, int nodes) {
    if (nodes < 1 || nodes > MOST_NODES) {
      throw new IllegalArgumentException(
          "a test cluster has from 1 to " + MOST_NODES + " nodes, not " + nodes);
    }
    var cluster = new TestCluster<>(type, server, nodes);
    try {
      cluster.form();
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /** The testkit's own client, which it opens on first use and closes. */
  public synchronized D database() {
    if (database == null || !TestHooks.isOpen(database)) {
      database = attach(type.open(config()));
    }
    return database;
  }

  /** Reaches the nodes, for {@code Admin.open} or a client with other settings. */
  public synchronized ClusterConfig config() {
    return ClusterConfig.ofUrls(nodes.values().stream().map(TestNode::url).toArray(String[]::new))
        .withListener(recorder);
  }

  /** Takes charge of a client that was opened with {@link #config}, as of its own. */
  public <C extends Database> C attach(C client) {
    clients.add(client);
    return client;
  }

  /** The names of the nodes: {@code node-1}, {@code node-2} and so on. */
  public synchronized List<String> nodes() {
    return List.copyOf(nodes.keySet());
  }

  /** The calls that end while {@code work} runs, on any thread but Shardsmith's background ones. */
  public <X extends Exception> List<CallReport> callsOf(Transactions.Action<X> work) throws X {
    return recorder.record(work);
  }

  /** Fails unless the {@linkplain #callsOf calls} of {@code work} visit this many nodes in all. */
  public <X extends Exception> void assertVisits(int expected, Transactions.Action<X> work)
      throws X {
    List<CallReport> calls = callsOf(work);
    long visited = calls.stream().flatMap(call -> call.nodes().stream()).distinct().count();
    if (visited != expected) {
      throw new AssertionError(
          "expected calls to visit %s of the nodes, and they visited %s%s"
              .formatted(
                  expected,
                  visited,
                  calls.stream()
                      .map(
                          call -> "\n  " + call.method() + ": " + call.route() + " " + call.nodes())
                      .collect(joining())));
    }
  }

  /** Cuts a node's connections and refuses new ones. Returns once the clients know. */
  public synchronized void stopNode(String name) {
    node(name).stop();
    stopped.add(name);
    clients.awaitDown(name);
  }

  /** Brings a stopped node back with its rows. Returns once the clients have reconnected. */
  public synchronized void startNode(String name) {
    node(name).start();
    stopped.remove(name);
    clients.awaitUp(name);
  }

  /** Starts every node that is stopped. */
  public synchronized void startAllNodes() {
    List.copyOf(stopped).forEach(this::startNode);
  }

  /**
   * Adds a node and moves its share of the rows to it, while other threads may go on. Returns its
   * name once the clients use it.
   */
  public synchronized String addNode() {
    TestNode node = createNode();
    try (Admin admin = Admin.open(config())) {
      admin.addNode(node.url());
    }
    String name = "node-" + node.sql.number(OWN_NUMBER);
    nodes.put(name, node);
    clients.awaitNodes(nodes());
    return name;
  }

  /** Moves a node's rows to the others, and takes it out. Returns once the clients know. */
  public synchronized void removeNode(String name) {
    node(name);
    try (Admin admin = Admin.open(config())) {
      admin.removeNode(name);
    }
    nodes.remove(name);
    clients.awaitNodes(nodes());
  }

  /** Whether nodes, ranges or indexes have changed since it started. */
  public synchronized boolean isResharded() {
    return !epochs().equals(firstEpochs);
  }

  /**
   * Starts stopped nodes, deletes every row, message and cached result, and returns to the first
   * number of nodes. Generated ids go on from where they were.
   */
  public synchronized void reset() {
    startAllNodes();
    Reset.empty(nodes.values());
    clients.clearCaches();
    while (nodes.size() > size) {
      removeNode(nodes().getLast());
    }
    while (nodes.size() < size) {
      addNode();
    }
  }

  /** Closes the clients and drops the nodes. */
  @Override
  public synchronized void close() {
    clients.close();
    created.forEach(TestNode::drop);
    created.clear();
  }

  private void form() {
    for (int number = 1; number <= size; number++) {
      nodes.put("node-" + number, createNode());
    }
    try (D first = type.open(config())) {
      first.createSchema();
    }
    firstEpochs = epochs();
  }

  private TestNode createNode() {
    created.add(server.createNode());
    return created.getLast();
  }

  private List<Long> epochs() {
    return nodes.values().stream()
        .map(node -> node.sql.number("select epoch from shardsmith_node"))
        .toList();
  }

  private TestNode node(String name) {
    TestNode node = nodes.get(name);
    if (node == null) {
      throw new IllegalArgumentException("there is no " + name + "; the nodes are " + nodes());
    }
    return node;
  }
}
