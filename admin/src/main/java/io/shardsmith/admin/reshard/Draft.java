package io.shardsmith.admin.reshard;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Point;
import io.shardsmith.admin.Status.Size;
import io.shardsmith.admin.Status.TokenRange;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.TypedKey;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.move.Move;
import io.shardsmith.admin.plan.Census;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.admin.plan.Ranges.Passage;
import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A plan while it is put together, with what it takes to carry it out. It only reads. */
public final class Draft {
  private static final Comparator<Passage> BY_NODES =
      Comparator.comparingInt(Passage::source).thenComparingInt(Passage::target);

  private final AdminCluster cluster;
  private final StoredModel model;
  private final Layout layout;
  private final List<String> steps = new ArrayList<>();
  private final List<Plan.Move> shownMoves = new ArrayList<>();
  private final Map<Integer, Plan.NodeSize> sizes = new TreeMap<>();

  final List<Move> moves = new ArrayList<>();
  final Map<String, List<Range<Integer>>> redrawn = new HashMap<>();
  Settings settings;
  Optional<Newcomer> newcomer = Optional.empty();

  /** A database that is to become the node with this number. */
  record Newcomer(int number, Change.AddNode change) {}

  Draft(AdminCluster cluster, StoredModel model, Layout layout) {
    this.cluster = cluster;
    this.model = model;
    this.layout = layout;
    this.settings = layout.settings().withLeaving(OptionalInt.empty());
  }

  public Layout layout() {
    return layout;
  }

  /** Adds a sentence to the plan. */
  public void say(String step) {
    steps.add(step);
  }

  /** The group of a table, or one of an index's entries by its own name. */
  String group(@Nullable String table) {
    return table != null && layout.ranges().containsKey(table.strip())
        ? table.strip()
        : Objects.requireNonNull(TypedKey.shardedTable(model, table).group()).name();
  }

  long token(Point point) {
    return switch (point) {
      case Point.Key(var key) -> TypedKey.read(model, key).token();
      case Point.Token(_, long token) -> token;
    };
  }

  Contents contentsOf(String group) {
    return Contents.of(model, group);
  }

  Census measure(String group, List<Range<Integer>> ranges) {
    cluster.progress().update("measuring " + group, 0, 0);
    return Measurement.of(cluster, contentsOf(group), ranges);
  }

  /** Gives a group these ranges, and measures only what moves. */
  void redraw(String group, List<Range<Integer>> after) {
    List<Range<Integer>> leaving =
        Ranges.changes(layout.rangesOf(group), after).stream()
            .map(range -> range.ownedBy(range.owner().source()))
            .toList();
    redraw(group, after, measure(group, leaving));
  }

  void redraw(String group, List<Range<Integer>> after, Census census) {
    redrawn.put(group, after);
    Ranges.changes(layout.rangesOf(group), after).stream()
        .collect(groupingBy(Range::owner, () -> new TreeMap<>(BY_NODES), toList()))
        .forEach((passage, ranges) -> {
          List<Range<Integer>> given =
              ranges.stream().map(it -> it.ownedBy(passage.target())).toList();
          moves.add(new Move(group, passage.source(), passage.target(), given));
          shownMoves.add(
              new Plan.Move(
                  group,
                  Layout.nameOf(passage.source()),
                  Layout.nameOf(passage.target()),
                  given.stream().map(it -> new TokenRange(group, it.first(), it.last())).toList(),
                  census.sizeOf(given)));
        });
  }

  /** Adds a group's part to what the plan shows for a node. */
  void count(int node, Size before, Size after) {
    sizes.merge(
        node,
        new Plan.NodeSize(Layout.nameOf(node), before, after),
        (sum, _) ->
            new Plan.NodeSize(sum.node(), sum.before().plus(before), sum.after().plus(after)));
  }

  Plan plan() {
    return new Plan(List.copyOf(steps), List.copyOf(shownMoves), List.copyOf(sizes.values()));
  }
}
