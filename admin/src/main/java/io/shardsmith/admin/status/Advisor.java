package io.shardsmith.admin.status;

import io.shardsmith.admin.Load.Access;
import io.shardsmith.admin.Load.Remedy;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the remedies for hot keys, busiest first, so that all of them can be applied. */
final class Advisor {
  /** A key with this much of its node's load has nothing to gain from being alone there. */
  private static final double AS_GOOD_AS_ALONE = 0.9;

  /** The nodes that earlier advice gave away, by the key that got each. */
  private final Map<Object, String> givenAway = new HashMap<>();

  /** Where {@code target} is the node to isolate the key on. */
  record Advice(Remedy remedy, @Nullable String target) {
    Advice(Remedy remedy) {
      this(remedy, null);
    }
  }

  /**
   * A hot key.
   *
   * @param id equal for its reads and its writes
   */
  record Case(Object id, Access access, double perSecond, List<String> nodes, boolean saltable) {}

  Advice advise(Case key, Demand demand) {
    String home = key.nodes().getFirst();
    if (key.nodes().size() > 1) {
      boolean canSpreadFurther =
          key.access() == Access.WRITE && key.nodes().stream().allMatch(demand::isHot);
      return new Advice(canSpreadFurther ? Remedy.SALT : Remedy.NONE);
    }
    if (givenAway.containsKey(key.id())) {
      return new Advice(Remedy.ISOLATE, givenAway.get(key.id()));
    }
    if (!demand.isHot(home)) {
      return new Advice(Remedy.NONE);
    }
    if (key.saltable() && key.access() == Access.WRITE) {
      return new Advice(Remedy.SALT);
    }
    if (key.perSecond() >= AS_GOOD_AS_ALONE * demand.on(home)) {
      return new Advice(Remedy.CHANGE_CODE);
    }
    List<String> free =
        demand.nodes().stream().filter(node -> !givenAway.containsValue(node)).toList();
    double rest = demand.total() - key.perSecond();
    if (rest >= demand.on(home) * (free.size() - 1)) {
      return new Advice(Remedy.ADD_NODE);
    }
    // On its own node the hot rows need not move, so its writes never wait for a freeze.
    String target =
        free.contains(home)
            ? home
            : free.stream().min(Comparator.comparingDouble(demand::on)).orElseThrow();
    givenAway.put(key.id(), target);
    return new Advice(Remedy.ISOLATE, target);
  }
}
