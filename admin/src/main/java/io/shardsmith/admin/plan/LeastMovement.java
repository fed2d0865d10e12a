package io.shardsmith.admin.plan;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Evens measured sizes, by passing rows only from nodes above their share to nodes below it. */
final class LeastMovement {
  /**
   * How far from its share a node may stay. It is also the least that is worth a move, so that a
   * node which joins a thousand takes from a hundred of them.
   */
  private static final double TOLERANCE = 0.01;

  private static final Comparator<Holding> BY_FULLNESS =
      Comparator.comparingDouble(Holding::fullness);

  private final Scale scale;
  private final List<Holding> sharing;

  private LeastMovement(Scale scale, List<Holding> holdings) {
    this.scale = scale;
    this.sharing = new ArrayList<>(holdings.stream().filter(it -> it.weight() > 0).toList());
  }

  /** The ranges that are not pinned. Each pin must be one of {@code current}. */
  static List<Range<Integer>> plan(
      List<Range<Integer>> current,
      Set<Range<Integer>> pins,
      SortedMap<Integer, Double> weights,
      Scale scale) {
    var byNode = new TreeMap<Integer, Holding>();
    weights.forEach((node, weight) -> byNode.put(node, new Holding(node, weight, scale)));
    for (Range<Integer> range : current) {
      Holding holding = requireNonNull(byNode.get(range.owner()));
      if (pins.contains(range)) {
        holding.addPinned(range);
      } else {
        holding.add(range);
      }
    }
    List<Holding> holdings = List.copyOf(byNode.values());
    new LeastMovement(scale, holdings)
        .empty(holdings.stream().filter(it -> it.weight() == 0).toList());
    while (new LeastMovement(scale, holdings).even()) {
      // A node that could give nothing may be able to, now that the others have changed.
    }
    return holdings.stream().flatMap(holding -> holding.movableRanges().stream()).toList();
  }

  private void empty(List<Holding> donors) {
    double level = levelWith(donors.stream().mapToDouble(Holding::movableLoad).sum());
    for (Holding donor : donors) {
      while (true) {
        Holding receiver = Collections.min(sharing, BY_FULLNESS);
        double bite = TOLERANCE * level * receiver.weight();
        double amount = Math.max(level * receiver.weight() - receiver.load(), bite);
        if (donor.movableLoad() <= amount + bite / 4) {
          donor.handAll(receiver);
          break;
        }
        double before = donor.load();
        Optional<Range<Integer>> tooLarge = donor.shed(receiver, amount, bite / 4);
        if (donor.load() == before) {
          donor.hand(tooLarge.orElseThrow(), receiver);
        }
      }
    }
  }

  /** Returns whether anything moved. */
  private boolean even() {
    boolean moved = false;
    while (true) {
      double level = levelWith(0);
      Holding donor = Collections.max(sharing, BY_FULLNESS);
      Holding emptiest = Collections.min(sharing, BY_FULLNESS);
      if (Math.max(donor.fullness() - level, level - emptiest.fullness()) <= TOLERANCE * level) {
        return moved;
      }
      // Where weights differ, the emptiest node may be too small for a key that another can take.
      Holding roomiest = Collections.max(sharing, Comparator.comparingDouble(it -> gap(donor, it)));
      if (narrowGap(donor, emptiest, level) || narrowGap(donor, roomiest, level)) {
        moved = true;
      } else {
        // Pins or large keys keep it full, so the others even out among themselves.
        sharing.remove(donor);
      }
    }
  }

  /** Returns whether anything could be moved. */
  private boolean narrowGap(Holding donor, Holding receiver, double level) {
    double before = donor.load();
    double surplus = before - level * donor.weight();
    double deficit = level * receiver.weight() - receiver.load();
    double bite = TOLERANCE * level * Math.min(donor.weight(), receiver.weight());
    double gap = gap(donor, receiver);
    if (gap <= bite) {
      return false;
    }
    Optional<Range<Integer>> tooLarge =
        donor.shed(receiver, Math.max(Math.min(surplus, deficit), bite), bite / 4);
    if (donor.load() < before) {
      return true;
    }
    // A key that overshoots still helps, as long as it is smaller than the gap.
    Optional<Range<Integer>> helpful = tooLarge.filter(key -> scale.weigh(key) < gap - bite / 4);
    helpful.ifPresent(key -> donor.hand(key, receiver));
    return helpful.isPresent();
  }

  /**
   * Twice what would make two nodes equally full. Moving anything less lowers the sum of all loads
   * times their fullness, so no plan goes in circles or undoes an earlier one.
   */
  private static double gap(Holding donor, Holding receiver) {
    return 2
        * (donor.fullness() - receiver.fullness())
        / (1 / donor.weight() + 1 / receiver.weight());
  }

  /** The load for each unit of weight at which the sharing nodes would be even. */
  private double levelWith(double more) {
    return (sharing.stream().mapToDouble(Holding::load).sum() + more)
        / sharing.stream().mapToDouble(Holding::weight).sum();
  }
}
