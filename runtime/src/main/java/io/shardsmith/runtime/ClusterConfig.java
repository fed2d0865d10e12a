package io.shardsmith.runtime;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Where a cluster is, and how to use it. It is immutable: each {@code with} method returns a copy.
 *
 * {@snippet :
 * ClusterConfig.ofUrls(urlA, urlB).withCredentials("shop", password).withPoolSize(20)
 * }
 */
public final class ClusterConfig {
  private static final String NO_REPLICAS_ON_CITUS = "the Citus mode does not offer read replicas";

  // The fields are assigned only on a fresh copy, before it is returned.
  private List<String> urls = List.of();
  private List<DataSource> dataSources = List.of();
  private List<String> replicaUrls = List.of();
  private List<DataSource> replicaDataSources = List.of();
  private @Nullable String user;
  private @Nullable String password;
  private int poolSize = 10;
  private Duration connectionTimeout = Duration.ofSeconds(30);
  private Duration lockTimeout = Duration.ofSeconds(5);
  private Duration silenceLimit = Duration.ofMillis(1200);
  private @Nullable BiFunction<String, String, DataSource> newNodes;
  private @Nullable Duration deadline;
  private int gatherLimit = 1_000_000;
  private boolean valuesInErrors;
  private boolean tracksHotKeys = true;
  private boolean citus;
  private List<CallListener> listeners = List.of();

  private ClusterConfig() {}

  /**
   * Starts from JDBC URLs, in any order, and opens a pool for each node. To form a cluster, list
   * every node. Afterwards one is enough: the others are found in the cluster's map, and get the
   * first URL's credentials and options.
   */
  public static ClusterConfig ofUrls(String... urls) {
    require(urls.length > 0, "a cluster needs at least one URL");
    var config = new ClusterConfig();
    config.urls = jdbcUrls("URL", urls);
    return config;
  }

  /** Uses the caller's own data sources, one for every node, in any order. They are left open. */
  public static ClusterConfig ofDataSources(DataSource... dataSources) {
    require(dataSources.length > 0, "a cluster needs at least one DataSource");
    var config = new ClusterConfig();
    config.dataSources = List.of(dataSources);
    return config;
  }

  /**
   * Gives the data source of a node that joins later or gets another address, from its name and its
   * URL without options. It may be asked again while that node is down. Without this, a client with
   * its own data sources keeps a move to a new node from starting.
   */
  public ClusterConfig withNewNodes(BiFunction<String, String, DataSource> ofNameAndAddress) {
    require(urls.isEmpty(), "a client with URLs finds new nodes by itself");
    var copy = copy();
    copy.newNodes = requireNonNull(ofNameAndAddress, "ofNameAndAddress");
    return copy;
  }

  /** The login for every URL. */
  public ClusterConfig withCredentials(String user, String password) {
    require(dataSources.isEmpty(), "a DataSource has its own credentials");
    var copy = copy();
    copy.user = requireNonNull(user, "user");
    copy.password = requireNonNull(password, "password");
    return copy;
  }

  /**
   * The most connections that calls hold to one node; 10 unless set. Calls that visit several nodes
   * share half of them. With your own data sources, give their size.
   */
  public ClusterConfig withPoolSize(int connections) {
    require(connections > 0, "the pool size must be positive");
    var copy = copy();
    copy.poolSize = connections;
    return copy;
  }

  /** How long a call waits for a connection; 30 seconds unless set, and at least 250 ms. */
  public ClusterConfig withConnectionTimeout(Duration timeout) {
    require(timeout.toMillis() >= 250, "the connection timeout must be at least 250 ms");
    var copy = copy();
    copy.connectionTimeout = timeout;
    return copy;
  }

  /**
   * How long work that holds locks on several nodes waits for one more; 5 seconds unless set. No
   * database sees a deadlock across nodes, so past this it rolls back with a {@link
   * RetryableException}.
   */
  public ClusterConfig withLockTimeout(Duration timeout) {
    require(timeout.toMillis() > 0, "the lock timeout must be at least 1 ms");
    var copy = copy();
    copy.lockTimeout = timeout;
    return copy;
  }

  /**
   * How long a node may answer nobody, not even a probe, before it counts as down and the calls
   * that wait for it fail; 1.2 seconds unless set, and at least 200 ms. Slow statements do not
   * count.
   */
  public ClusterConfig withSilenceLimit(Duration limit) {
    require(limit.toMillis() >= 200, "the silence limit must be at least 200 ms");
    var copy = copy();
    copy.silenceLimit = limit;
    return copy;
  }

  /** The longest that any one call may take. Unless this is set, calls have no deadline. */
  public ClusterConfig withDeadline(Duration limit) {
    require(limit.isPositive(), "the deadline must be positive");
    var copy = copy();
    copy.deadline = limit;
    return copy;
  }

  /** The most rows that one call may gather in memory from several nodes; a million unless set. */
  public ClusterConfig withGatherLimit(int rows) {
    require(rows > 0, "the gather limit must be positive");
    var copy = copy();
    copy.gatherLimit = rows;
    return copy;
  }

  /** Keeps the drivers' own messages in exceptions. They quote rows and bound values. */
  public ClusterConfig withValuesInErrors() {
    var copy = copy();
    copy.valuesInErrors = true;
    return copy;
  }

  /** Keeps this client's load out of {@code status}, so that it writes no reports to the nodes. */
  public ClusterConfig withoutHotKeyTracking() {
    var copy = copy();
    copy.tracksHotKeys = false;
    return copy;
  }

  /** Tells {@code listener} of each repository call, as well as those that were added before. */
  public ClusterConfig withListener(CallListener listener) {
    var copy = copy();
    copy.listeners =
        Stream.concat(listeners.stream(), Stream.of(requireNonNull(listener, "listener"))).toList();
    return copy;
  }

  /**
   * Takes the one database for a Citus coordinator, and leaves it to Citus to distribute the tables
   * and to route, merge and rebalance.
   */
  public ClusterConfig withCitus() {
    require(
        urls.size() + dataSources.size() == 1,
        "the Citus mode takes one database: the coordinator");
    require(replicaUrls.isEmpty() && replicaDataSources.isEmpty(), NO_REPLICAS_ON_CITUS);
    var copy = copy();
    copy.citus = true;
    return copy;
  }

  /**
   * The read replicas of any of the nodes, in any order, for methods with {@code @FromReplica}.
   * They are named {@code replica-1}, {@code replica-2} and so on, and need not be up.
   */
  public ClusterConfig withReplicas(String... urls) {
    require(!citus, NO_REPLICAS_ON_CITUS);
    var copy = copy();
    copy.replicaUrls = jdbcUrls("replica URL", urls);
    copy.replicaDataSources = List.of();
    return copy;
  }

  /** As {@link #withReplicas}, with the caller's own data sources. They are left open. */
  public ClusterConfig withReplicaDataSources(DataSource... replicas) {
    var copy = withReplicas();
    copy.replicaDataSources = List.of(replicas);
    return copy;
  }

  public List<String> replicaUrls() {
    return replicaUrls;
  }

  public List<DataSource> replicaDataSources() {
    return replicaDataSources;
  }

  public boolean isCitus() {
    return citus;
  }

  public List<String> urls() {
    return urls;
  }

  public List<DataSource> dataSources() {
    return dataSources;
  }

  public Optional<String> user() {
    return Optional.ofNullable(user);
  }

  public Optional<String> password() {
    return Optional.ofNullable(password);
  }

  public int poolSize() {
    return poolSize;
  }

  public Duration connectionTimeout() {
    return connectionTimeout;
  }

  public Duration lockTimeout() {
    return lockTimeout;
  }

  public Duration silenceLimit() {
    return silenceLimit;
  }

  public Optional<BiFunction<String, String, DataSource>> newNodes() {
    return Optional.ofNullable(newNodes);
  }

  public Optional<Duration> deadline() {
    return Optional.ofNullable(deadline);
  }

  public int gatherLimit() {
    return gatherLimit;
  }

  public boolean valuesInErrors() {
    return valuesInErrors;
  }

  public boolean tracksHotKeys() {
    return tracksHotKeys;
  }

  public List<CallListener> listeners() {
    return listeners;
  }

  /** Leaves out the URLs, which can hold passwords. */
  @Override
  public String toString() {
    return "ClusterConfig[" + urls.size() + " URLs, " + dataSources.size() + " data sources]";
  }

  private ClusterConfig copy() {
    var copy = new ClusterConfig();
    copy.urls = urls;
    copy.dataSources = dataSources;
    copy.replicaUrls = replicaUrls;
    copy.replicaDataSources = replicaDataSources;
    copy.user = user;
    copy.password = password;
    copy.poolSize = poolSize;
    copy.connectionTimeout = connectionTimeout;
    copy.lockTimeout = lockTimeout;
    copy.silenceLimit = silenceLimit;
    copy.newNodes = newNodes;
    copy.deadline = deadline;
    copy.gatherLimit = gatherLimit;
    copy.valuesInErrors = valuesInErrors;
    copy.tracksHotKeys = tracksHotKeys;
    copy.citus = citus;
    copy.listeners = listeners;
    return copy;
  }

  private static List<String> jdbcUrls(String kind, String[] given) {
    List<String> urls = Arrays.stream(given).map(String::strip).toList();
    for (int i = 0; i < urls.size(); i++) {
      require(urls.get(i).startsWith("jdbc:"), kind + " " + (i + 1) + " does not start with jdbc:");
    }
    return urls;
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }
}
