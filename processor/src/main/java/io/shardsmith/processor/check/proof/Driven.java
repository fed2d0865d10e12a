package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.proof.Locality.Partitioned;
import io.shardsmith.processor.check.proof.Uses.Use;
import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Proves that each row of a block has a home key, and needs no sharded row of another key. The home
 * is the key of a driver: a source that no outer join can leave out of the row.
 *
 * @param search finds the block's uses, given its facts and the source to skip
 */
record Driven(
    Partitioning partitioning, Block block, BiFunction<Facts, Optional<Source>, List<Use>> search) {

  sealed interface Rows {
    /** Every row meets one of the cases, and has a home in it. */
    record Homed(Route route, List<Facts> cases) implements Rows {}

    record Apart(Finding reason) implements Rows {}

    /** No source can drive. */
    record Undriven() implements Rows {}
  }

  Rows byAnySource(Facts facts) {
    List<Source> required =
        block.sources().stream().filter(s -> facts.isPresent(s.item())).toList();
    Rows first =
        required.stream()
            .filter(Source::isShardedTable)
            .findFirst()
            .map(table -> byTable(table, facts))
            .orElse(new Rows.Undriven());
    for (Source source : required) {
      if (!(first instanceof Rows.Homed)) {
        Rows next = byQuery(source, facts);
        first = next instanceof Rows.Homed || first instanceof Rows.Undriven ? next : first;
      }
    }
    return first instanceof Rows.Undriven ? byEitherSide(facts) : first;
  }

  Rows byTable(Source driver, Facts facts) {
    Facts homed = facts.copy().withKey(driver, Term.home(driver.key().size()));
    return tieTo(driver, homed, Optional.empty());
  }

  private Rows byQuery(Source driver, Facts facts) {
    if (!(driver.rows() instanceof Source.Rows.Computed(Query query)
        && partitioning.context().readsSharded(query)
        && partitioning.of(query) instanceof Partitioned inner)) {
      return new Rows.Undriven();
    }
    return byColumns(driver, inner, facts);
  }

  /** Drives by a source whose own rows are known to be partitioned. */
  Rows byColumns(Source driver, Partitioned inner, Facts facts) {
    Facts homed = facts.copy();
    for (int part = 0; part < inner.keyColumns().size(); part++) {
      for (int column : inner.keyColumns().get(part)) {
        homed.equate(new Term.Field(driver.attributes().get(column)), new Term.Home(part));
      }
    }
    return tieTo(driver, homed, Optional.of(inner.route()));
  }

  /** Every row of a full join has its left side or its right side, and each is proved apart. */
  private Rows byEitherSide(Facts facts) {
    Optional<FromItem.Join> full =
        block.from().stream()
            .flatMap(item ->
                item.descendants(FromItem.Join.class, FromItem.Join.class::isInstance).stream())
            .filter(join -> facts.isPresent(join) && partitioning.context().readsSharded(join))
            .filter(join -> !facts.isPresent(join.left()) && !facts.isPresent(join.right()))
            .findFirst();
    if (full.isEmpty()) {
      return new Rows.Undriven();
    }
    Rows left = byAnySource(facts.copy().markPresent(full.get().left()));
    Rows right = byAnySource(facts.copy().markPresent(full.get().right()));
    if (left instanceof Rows.Homed a && right instanceof Rows.Homed b) {
      return new Rows.Homed(
          Routes.union(List.of(a.route(), b.route())),
          Stream.concat(a.cases().stream(), b.cases().stream()).toList());
    }
    return left instanceof Rows.Homed ? right : left;
  }

  private Rows tieTo(Source driver, Facts homed, Optional<Route> driversRoute) {
    Context context = partitioning.context();
    for (Use use : search.apply(homed, Optional.of(driver))) {
      if (!use.facts().isAtHome(use.source())) {
        return new Rows.Apart(context.errors.notTied(use.source(), driver));
      }
    }
    Table table = driver.table().orElse(partitioning.table());
    var bounds = new Bounds(context, table);
    var routes = new ArrayList<Route>();
    driversRoute.ifPresent(routes::add);
    bounds.of(homed).ifPresent(routes::add);
    Route route =
        Routes.best(routes)
            .orElseGet(() -> partitioning.scatter(new OpenKey(bounds, driver, homed)));
    return new Rows.Homed(route, List.of(homed));
  }
}
