package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Template;
import java.util.List;
import java.util.Optional;

/** Rows that are gathered for a later statement, where their columns are {@code _c1} and on. */
public sealed interface Gathering {
  /** None for the route of the whole call, or of a step's lookup. */
  Optional<Route> route();

  Gathering along(Optional<Route> route);

  /** Whole groups, put together from the part of each that every node returns. */
  record Groups(Template partial, List<Aggregate> columns, Optional<Route> route)
      implements Gathering {
    @Override
    public Groups along(Optional<Route> other) {
      return new Groups(partial, columns, other);
    }
  }

  /** The result of a part of the query. */
  record Step(
      Template sql,
      int width,
      Optional<MergePlan> merge,
      Optional<Route> route,
      Optional<Lookup> lookup)
      implements Gathering {
    @Override
    public Step along(Optional<Route> other) {
      return new Step(sql, width, merge, other, lookup);
    }
  }

  /** A column of a whole group, and the column of the nodes' results that it is made from. */
  record Aggregate(Kind kind, int column, boolean bytewise, int witness) {
    Aggregate(Kind kind, int column, boolean bytewise) {
      this(kind, column, bytewise, 0);
    }

    /** As in the runtime. */
    public enum Kind {
      KEY,
      COUNT,
      SUM,
      AVG,
      MIN,
      MAX,
      BOOL_AND,
      BOOL_OR,
      COUNT_DISTINCT,
      SUM_DISTINCT,
      AVG_DISTINCT
    }
  }

  /** The columns of an earlier step whose values a step's rows must have. */
  record Lookup(Target target, int step, List<Integer> columns) {}

  /** What a lookup's values are. */
  sealed interface Target {
    record Keys(Table table) implements Target {}

    record Terms(GlobalIndex index) implements Target {}

    /** Those of a column that says nothing of where a row is. */
    record Values(SqlType type) implements Target {}
  }

  default String describe() {
    String route = route().map(own -> " by " + own.describe()).orElse("");
    if (!(this instanceof Step step)) {
      return "combine groups" + route;
    }
    String merge = step.merge().map(plan -> " (" + plan.describe() + ")").orElse("");
    return switch (step.lookup().map(Lookup::target).orElse(null)) {
      case null -> "gather" + route + merge;
      case Target.Keys(Table table) -> "look up " + table.name() + " by key";
      case Target.Terms(GlobalIndex index) -> "look up by index " + index.name();
      case Target.Values _ -> "look up values" + route;
    };
  }
}
