package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.check.proof.Locality;
import io.shardsmith.processor.check.proof.Proof;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Cte;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Tail;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans the merge of a query whose rows each node can produce from its own. */
record PartPlanner(Subject subject, Proof proof, boolean mayScatter) {
  /**
   * The route and merge of a query, or nothing if its rows are not local to the nodes.
   *
   * @param slot where the first rows that the merge gathers are spliced
   */
  Optional<Part> plan(Query query, int slot) {
    if (!(proof.of(query) instanceof Locality.Routed routed)) {
      return Optional.empty();
    }
    if (routed.route().isSingleNode()) {
      return Optional.of(new Part(routed.route(), Optional.empty()));
    }
    if (query.body() instanceof Query inner) {
      return query.with().isEmpty() && hasNoTail(query) ? plan(inner, slot) : Optional.empty();
    }
    if (runsWhole(query)) {
      return Optional.of(new Part(allowed(query, routed.route()), ordered(query)));
    }
    return proof
        .ofRows(query)
        .map(route -> new Part(allowed(query, route), Optional.of(gathered(query, slot))));
  }

  static boolean hasNoTail(Query query) {
    return query.tail().orderBy().isEmpty() && !query.tail().cutsRows();
  }

  private Route allowed(Query query, Route route) {
    if (route instanceof Route.Scatter && !mayScatter) {
      proof.requirePossible(route, false);
    }
    Stream<Node> ctes =
        subject.live(query, FromItem.TableRef.class).stream()
            .flatMap(ref -> subject.liveChildren(ref).stream());
    for (Query sent : Stream.concat(Stream.of(query), ctes.map(Query.class::cast)).toList()) {
      Optional<Finding> differing = proof.differsByNode(sent);
      if (differing.isPresent()) {
        throw new Refusal(differing.get());
      }
    }
    return proof.narrowedIfSafe(route);
  }

  /** Whether each row of the result, before its LIMIT, comes from the rows of one node. */
  private boolean runsWhole(Query query) {
    Query uncut = withOrder(query.with(), query.body(), query.tail().orderBy(), query.span());
    return !query.tail().withTies()
        && query.tail().orderBy().stream().noneMatch(item -> subject.term(item.expr()).isRow())
        && proof.of(uncut) instanceof Locality.Partitioned
        && query
            .select()
            .filter(select -> select.distinct() && sortsByOtherValues(query, select))
            .isEmpty();
  }

  /** A query that has no LIMIT. */
  static Query withOrder(List<Cte> with, QueryBody body, List<OrderItem> order, Span span) {
    var end = new Span(span.end(), span.end());
    var tail =
        new Tail(order, Optional.empty(), Optional.empty(), false, Optional.empty(), end, end);
    return new Query(with, body, tail, span);
  }

  /** A hidden sort value would make more rows distinct. */
  private boolean sortsByOtherValues(Query query, Select select) {
    var columns = new ResultColumns(subject, select);
    query.tail().orderBy().forEach(item -> columns.position(subject.term(item.expr()).plain()));
    return select.distinctOn().isEmpty() && !columns.hidden().isEmpty();
  }

  private Optional<MergePlan> ordered(Query query) {
    if (hasNoTail(query)) {
      return Optional.empty();
    }
    Tail tail = query.tail();
    Slice slice = Slice.of(subject, tail);
    if (query.body() instanceof Select select) {
      var columns = new ResultColumns(subject, select);
      List<SortKey> keys = tail.orderBy().stream().map(columns::sortKey).toList();
      return Optional.of(
          new MergePlan.Ordered(
              subject.body(query, columns.insertion()), columns.width(), keys, slice));
    }
    List<Output> outputs = subject.sql().outputs(query);
    var keys = new ArrayList<SortKey>();
    for (OrderItem item : tail.orderBy()) {
      Output output = subject.sql().aliased(item.expr()).orElseThrow();
      keys.add(SortKey.of(item, outputs.indexOf(output) + 1, Term.of(output)));
    }
    return Optional.of(
        new MergePlan.Ordered(subject.body(query, Map.of()), outputs.size(), keys, slice));
  }

  private MergePlan gathered(Query query, int slot) {
    Optional<GroupMerge> groups = groups(query);
    Optional<MergePlan> combined = groups.flatMap(merge -> merge.plan(slot));
    if (combined.isPresent() && !groups.orElseThrow().sumsQuotients()) {
      return combined.get();
    }
    MergePlan rows = new RowMerge(subject, query).finish(List.of(), true, slot).merge();
    return combined.isPresent() ? new MergePlan.PerDialect(combined.get(), rows) : rows;
  }

  Optional<GroupMerge> groups(Query query) {
    return GroupMerge.of(subject, query, value -> proof.holdsKey(query, List.of(value)));
  }
}
