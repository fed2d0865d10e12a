package io.shardsmith.admin.reshard;

import static java.util.stream.Collectors.toSet;

import io.shardsmith.admin.Load;
import io.shardsmith.admin.Watcher;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Sizes;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Table;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Decides when a node is over a limit. The limits are on sizes and on counts of calls, never on
 * times or on other nodes' figures, which a struggling node would distort.
 */
public final class Lookout implements Watcher {
  private static final Duration PROMPTLY = Duration.ofMillis(500);

  private final AdminCluster cluster;
  private final Limits limits;
  private final Supplier<Load> loads;
  private final Relief relief;
  private final Streaks large = new Streaks();
  private final Streaks busy = new Streaks();

  /** For how many looks in a row each node has been over one limit. */
  private static final class Streaks {
    private final Map<String, Integer> lengths = new HashMap<>();

    void note(Map<String, Long> figures, long limit) {
      Set<String> over =
          figures.keySet().stream()
              .filter(node -> figures.getOrDefault(node, 0L) > limit)
              .collect(toSet());
      lengths.keySet().retainAll(over);
      over.forEach(node -> lengths.merge(node, 1, Integer::sum));
    }

    /** The node that has been over for longest, if that is long enough. Its count starts again. */
    Optional<String> takeLongest() {
      Optional<String> node =
          lengths.entrySet().stream()
              .filter(streak -> streak.getValue() >= LOOKS)
              .max(Comparator.comparing(Map.Entry::getValue))
              .map(Map.Entry::getKey);
      node.ifPresent(lengths::remove);
      return node;
    }
  }

  public Lookout(AdminCluster cluster, Limits limits, Supplier<Load> loads) {
    if (limits.equals(Limits.NONE)) {
      throw new IllegalArgumentException("a watcher needs a limit on size, or on calls");
    }
    this.cluster = cluster;
    this.limits = limits;
    this.loads = loads;
    this.relief = new Relief(new Resharding(cluster), limits);
  }

  @Override
  public Optional<Alert> look() {
    try {
      requirePromptAnswers();
      Map<String, Long> bytes = bytesByNode();
      Load load = loads.get();
      large.note(bytes, limits.bytes());
      busy.note(Relief.callsByNode(load), limits.callsPerSecond());
      relief.note(load);
      Optional<Alert> alert =
          large
              .takeLongest()
              .flatMap(node -> relief.ofSize(node, bytes))
              .or(() -> busy.takeLongest().map(node -> relief.ofCalls(node, load, bytes)));
      // Measuring can take minutes.
      requirePromptAnswers();
      return alert;
    } catch (ShardsmithException e) {
      large.lengths.clear();
      busy.lengths.clear();
      relief.forgetSizes();
      return Optional.of(
          new Alert(Cause.UNSETTLED, "Nothing is proposed: " + e.getMessage(), Optional.empty()));
    }
  }

  private void requirePromptAnswers() {
    Parallel.forEach(cluster.nodes(), Lookout::requirePromptAnswer);
  }

  /** It does not wait for the question to end, which not every driver can hurry. */
  private static void requirePromptAnswer(Node node) {
    boolean answered =
        CompletableFuture.supplyAsync(() -> node.askBriefly(Watch.NONE), Thread::startVirtualThread)
            .handle((_, failure) -> failure == null)
            .completeOnTimeout(false, PROMPTLY.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    if (!answered) {
      throw new ClusterException(node.name() + " is slow, or does not answer");
    }
  }

  private Map<String, Long> bytesByNode() {
    var bytes = new TreeMap<String, Long>();
    if (limits.bytes() < Long.MAX_VALUE) {
      StoredModel model = cluster.readModel();
      for (Table table : model.sharded()) {
        Sizes.of(cluster.nodes(), table.name())
            .forEach((node, size) -> bytes.merge(node, size.bytes(), Long::sum));
      }
    }
    return bytes;
  }
}
