package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.check.proof.Locality;
import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.query.Allowance;
import io.shardsmith.processor.model.query.Dynamic;
import io.shardsmith.processor.model.query.ResultShape;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Checked;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.Renderer;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Select;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Plans a read that is more than a concatenation of its nodes' rows. */
public final class MergePlanner {
  private final Checked checked;
  private final Query query;
  private final Subject subject;
  private final Function<String, Route> router;

  /**
   * Starts on a read.
   *
   * @param renderer one without the edits for a caller's condition
   * @param router gives the route of a plain select of one table, with the method's parameters
   */
  public MergePlanner(Checked checked, Renderer renderer, Function<String, Route> router) {
    this.checked = checked;
    this.query = (Query) checked.sql().statement();
    this.subject = new Subject(checked.sql(), renderer, isDynamic(Dynamic.CONDITION));
    this.router = router;
  }

  /**
   * The plan for a read that has this locality.
   *
   * @throws Refusal if no merge would be exact
   */
  public Plan plan(Locality locality) {
    if (isDynamic(Dynamic.SORT)) {
      return sortedByCaller(locality);
    }
    var parts = new PartPlanner(subject, checked.proof(), checked.mayScatter());
    if (checked.request().shape() == ResultShape.PAGE) {
      return paged(locality, parts);
    }
    Optional<Part> part = parts.plan(query, 0);
    if (part.isPresent()) {
      Optional<MergePlan> merge = part.get().merge();
      return checked.plan(
          part.get().route(), merge.orElse(null) instanceof MergePlan.Ordered, merge);
    }
    var steps = new Steps(subject);
    Optional<Part> last = stage(locality, steps, List.of(), true);
    MergePlan merge =
        last.isPresent()
            ? last.get().merge().orElseGet(this::concatenation)
            : new MergePlan.Finished(subject.statement(query), List.of());
    Route route = last.map(Part::route).orElseGet(steps::widestRoute);
    return checked.plan(route, false, Optional.of(new MergePlan.Staged(steps.under(route), merge)));
  }

  private Plan sortedByCaller(Locality locality) {
    Select select = query.select().orElseThrow();
    ResolvedSql sql = checked.sql();
    Block block = sql.block(select);
    Optional<Route> route =
        locality instanceof Locality.Routed routed && routed.route().isSingleNode()
            ? Optional.of(routed.route())
            : checked.proof().ofRows(query);
    if (route.isEmpty()
        || sql.isGrouped(select)
        || select.distinct()
        || !block.windows().isEmpty()
        || query.tail().withTies()) {
      throw subject.errors().dynamicSort(query.span());
    }
    for (Source source : block.sources()) {
      if (source.attributes().stream().anyMatch(column -> !Term.of(column).sorted().isPlain())) {
        throw subject.errors().dynamicSortOfEnum(source.item().span());
      }
    }
    if (checked.request().shape() == ResultShape.PAGE) {
      return checked.plan(
          route.get(), false, Optional.of(new PagePlanner(subject, query).sortedByCaller()));
    }
    var columns = new ResultColumns(subject, select);
    List<SortKey> keys = query.tail().orderBy().stream().map(columns::sortKey).toList();
    var own =
        new MergePlan.Ordered(
            subject.body(query, columns.insertionWithCallers()),
            columns.width(),
            keys,
            Slice.of(subject, query.tail()));
    return checked.plan(
        route.get(), true, Optional.of(new MergePlan.CallerSorted(own, columns.width(), false)));
  }

  private MergePlan concatenation() {
    int width = checked.sql().outputs(query).size();
    return new MergePlan.Ordered(subject.statement(query), width, List.of(), Slice.ALL);
  }

  private Plan paged(Locality locality, PartPlanner parts) {
    var pages = new PagePlanner(subject, query);
    if (locality instanceof Locality.Routed routed
        && (routed.route().isSingleNode() || locality instanceof Locality.Partitioned)) {
      return checked.plan(routed.route(), false, Optional.of(pages.asWritten(List.of())));
    }
    Optional<Route> rows = checked.proof().ofRows(query);
    if (rows.isPresent()) {
      return checked.plan(rows.get(), false, Optional.of(pages.gathered(parts.groups(query))));
    }
    var steps = new Steps(subject);
    stage(locality, steps, pages.attributes(), false);
    Route route = steps.widestRoute();
    return checked.plan(route, false, Optional.of(pages.asWritten(steps.under(route))));
  }

  private Optional<Part> stage(
      Locality locality, Steps steps, List<Attribute> pageKeys, boolean mayEndOnNodes) {
    Finding reason =
        switch (locality) {
          case Locality.Split(Finding split) -> split;
          case Locality.Gathered(_, Finding gathered) -> gathered;
          case Locality.Routed _ -> subject.errors().nestedOrder(query.span()).finding();
        };
    if (query.descendants(Query.class).stream()
        .anyMatch(inner -> inner.tail().lock().isPresent())) {
      throw new Refusal(reason);
    }
    if (isDynamic(Dynamic.CONDITION)) {
      throw subject.errors().dynamicCondition(query.span());
    }
    boolean mayJoin = checked.request().allowances().contains(Allowance.CROSS_SHARD_JOIN);
    Optional<Part> last =
        new Stager(
                subject,
                steps,
                new TableGatherer(subject, steps, router, pageKeys),
                checked.mayScatter(),
                Optional.of(reason).filter(_ -> !mayJoin))
            .stage(query, mayEndOnNodes);
    subject.requireNoSortByGatheredEnum();
    return last;
  }

  private boolean isDynamic(Dynamic part) {
    return checked.request().dynamic().contains(part);
  }
}
