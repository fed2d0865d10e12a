package io.shardsmith.admin.reshard;

import static java.util.stream.Collectors.toMap;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.Load;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Proposal;
import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.Watcher.Alert;
import io.shardsmith.admin.Watcher.Cause;
import io.shardsmith.admin.Watcher.Limits;
import io.shardsmith.admin.text.Figures;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the moves for a node that is over a limit, and never repeats what did not help. */
final class Relief {
  /** A database keeps the space of rows that left, so only growth is news. */
  private static final double GROWTH = 1.02;

  /** A split has helped once the busiest node's calls have fallen to this part. */
  private static final double EASED = 0.9;

  private final Resharding resharding;
  private final Limits limits;
  private final Map<String, Long> bytesWhenPlanned = new HashMap<>();
  private volatile long peakAtLastSplit;

  Relief(Resharding resharding, Limits limits) {
    this.resharding = resharding;
    this.limits = limits;
  }

  static Map<String, Long> callsByNode(Load load) {
    return load.nodes().stream()
        .collect(toMap(Load.NodeLoad::node, node -> Math.round(node.reads() + node.writes())));
  }

  void note(Load load) {
    if ((double) peakOf(load) <= EASED * (double) peakAtLastSplit) {
      peakAtLastSplit = 0;
    }
  }

  /** For when an alert may not have reached anyone. */
  void forgetSizes() {
    bytesWhenPlanned.clear();
  }

  /** Nothing, if the node is no larger than at its last alert. */
  Optional<Alert> ofSize(String node, Map<String, Long> bytes) {
    long size = bytes.getOrDefault(node, 0L);
    if ((double) size < GROWTH * (double) bytesWhenPlanned.getOrDefault(node, 0L)) {
      return Optional.empty();
    }
    Proposal rebalance = resharding.propose(new Change.Rebalance());
    bytesWhenPlanned.put(node, size);
    String text =
        "%s holds %s, over the limit of %s."
            .formatted(node, Figures.bytes(size), Figures.bytes(limits.bytes()));
    boolean helps =
        rebalance.plan().nodes().stream()
            .anyMatch(it -> it.node().equals(node) && it.after().bytes() < it.before().bytes());
    return Optional.of(
        helps
            ? new Alert(Cause.TOO_LARGE, text, Optional.of(rebalance))
            : new Alert(
                Cause.TOO_LARGE,
                text + " No rebalance makes it smaller: add a node, or reclaim its free space.",
                Optional.empty()));
  }

  Alert ofCalls(String node, Load load, Map<String, Long> bytes) {
    Map<String, Long> calls = callsByNode(load);
    long own = calls.getOrDefault(node, 0L);
    String text =
        "%s takes %s calls a second, over the limit of %s."
            .formatted(node, Figures.number(own), Figures.number(limits.callsPerSecond()));
    double toHottestKey =
        load.hotKeys().stream()
            .filter(key -> key.nodes().equals(List.of(node)))
            .collect(toMap(key -> key.group() + key.token(), Load.HotKey::perSecond, Double::sum))
            .values()
            .stream()
            .max(Comparator.naturalOrder())
            .orElse(0.0);
    if (toHottestKey > (double) limits.callsPerSecond()) {
      return tooBusy(text + " So does one key alone, which no split can part: see status.");
    }
    if (peakAtLastSplit > 0) {
      return tooBusy(text + " The last split has not helped, so no other is proposed.");
    }
    List<String> targets =
        calls.entrySet().stream()
            .filter(other -> other.getValue() + own / 2 <= limits.callsPerSecond())
            .sorted(Map.Entry.<String, Long>comparingByValue().thenComparing(Map.Entry::getKey))
            .map(Map.Entry::getKey)
            .filter(it ->
                bytes.getOrDefault(it, 0L) + bytes.getOrDefault(node, 0L) / 2 <= limits.bytes())
            .toList();
    Proposal split = resharding.propose(draft -> halve(draft, node, targets));
    return split.plan().isEmpty()
        ? tooBusy(text + " No other node has room for half of it: add a node.")
        : new Alert(Cause.TOO_BUSY, text, Optional.of(noting(split, peakOf(load))));
  }

  /** Calls are not counted by group, so each group gives a part. */
  private static void halve(Draft draft, String node, List<String> targets) {
    Layout layout = draft.layout();
    targets.stream()
        .filter(target -> draft.settings.weightOf(layout.node(target)) > 0)
        .findFirst()
        .ifPresent(target ->
            layout
                .ranges()
                .keySet()
                .forEach(group -> new Boundaries(draft, group).halve(layout.node(node), target)));
  }

  private Proposal noting(Proposal split, long peak) {
    return new Proposal() {
      @Override
      public Plan plan() {
        return split.plan();
      }

      @Override
      public void apply(Throttle throttle) {
        split.apply(throttle);
        peakAtLastSplit = peak;
      }
    };
  }

  private static long peakOf(Load load) {
    return Collections.max(callsByNode(load).values());
  }

  private static Alert tooBusy(String text) {
    return new Alert(Cause.TOO_BUSY, text, Optional.empty());
  }
}
