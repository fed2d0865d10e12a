package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.proof.Driven.Rows;
import io.shardsmith.processor.check.proof.Locality.Gathered;
import io.shardsmith.processor.check.proof.Locality.OneNode;
import io.shardsmith.processor.check.proof.Locality.Partitioned;
import io.shardsmith.processor.check.proof.Locality.Routed;
import io.shardsmith.processor.check.proof.Locality.Split;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.QueryBody.SetOperation;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Works out, from the leaves of a query up, how much of it each node can do for its own keys. */
final class Partitioning {
  private final Context context;
  private final Table table;
  private final IdentityHashMap<Query, Locality> known = new IdentityHashMap<>();
  private final IdentityHashMap<Route, OpenKey> openKeys = new IdentityHashMap<>();

  /** Starts on a statement whose sharded tables are all in this table's group. */
  Partitioning(Context context, Table table) {
    this.context = context;
    this.table = table;
  }

  Context context() {
    return context;
  }

  Table table() {
    return table;
  }

  Route scatter(OpenKey cause) {
    var route = new Route.Scatter(cause.driver().table().orElse(table));
    openKeys.put(route, cause);
    return route;
  }

  Optional<OpenKey> causeOf(Route scatter) {
    return Optional.ofNullable(openKeys.get(scatter));
  }

  Locality of(Query query) {
    if (!context.readsSharded(query)) {
      return new OneNode(new Route.Any());
    }
    Locality locality = known.get(query);
    if (locality == null) {
      locality =
          withTail(
              query,
              context.isRecursive(query)
                  ? recursion(query)
                  : body(query.body(), query.tail().orderBy()));
      known.put(query, locality);
    }
    return locality;
  }

  private Locality withTail(Query query, Locality body) {
    var counts = new Uses(context, Optional.empty());
    counts.counts(query, context.noFacts());
    if (!counts.found().isEmpty()) {
      return new Split(context.errors.everyNodeNeeded(counts.found().getFirst().source()));
    }
    return query.tail().cutsRows()
            && body instanceof Partitioned rows
            && !rows.route().isSingleNode()
        ? new Gathered(rows.route(), context.errors.wall("limit", query.tail().span()))
        : body;
  }

  private Locality recursion(Query cte) {
    Optional<Partitioned> byKey = new Induction(this, cte).prove();
    if (byKey.isPresent()) {
      return byKey.get();
    }
    Locality branches = body(cte.body(), List.of());
    return branches instanceof Routed routed
        ? together(routed.route(), context.errors.recursion(cte.span()))
        : branches;
  }

  Locality body(QueryBody body, List<OrderItem> order) {
    if (!context.readsSharded(body)
        && order.stream().noneMatch(item -> context.readsSharded(item.expr()))) {
      return new OneNode(new Route.Any());
    }
    return switch (body) {
      case Query query -> of(query);
      case Select select -> select(select, order);
      case SetOperation set ->
          setOperation(set, body(set.left(), List.of()), body(set.right(), List.of()));
      case QueryBody.Values values -> ofParts(values, order);
    };
  }

  /** The rows of a select's FROM and WHERE, with all that its other clauses read. */
  Rows rows(Select select, List<OrderItem> order) {
    return driven(select, order).byAnySource(context.noFacts().enter(context.sql.block(select)));
  }

  Driven driven(Select select, List<OrderItem> order) {
    return new Driven(
        this,
        context.sql.block(select),
        (facts, driver) ->
            new Uses(context, driver).select(select, order, context.noFacts(), facts).found());
  }

  private Locality select(Select select, List<OrderItem> order) {
    Rows rows = rows(select, order);
    if (!(rows instanceof Rows.Homed homed)) {
      Locality parts = ofParts(select, order);
      return rows instanceof Rows.Apart(Finding reason) && !(parts instanceof OneNode)
          ? new Split(reason)
          : parts;
    }
    if (context.walls.makesRowOfNothing(select) || !homed.route().isSingleNode()) {
      for (Walls.Wall wall : context.walls.of(select)) {
        if (!holdsKey(homed, wall.keys())) {
          return together(homed.route(), context.errors.wall(wall.what(), wall.span()));
        }
      }
    }
    return new Partitioned(homed.route(), keyColumns(homed, context.sql.outputs(select)));
  }

  boolean holdsKey(Rows.Homed rows, List<Term> terms) {
    return rows.cases().stream()
        .allMatch(facts ->
            Term.home(table.shardKey().size()).stream()
                .allMatch(part -> terms.stream().anyMatch(term -> facts.same(term, part))));
  }

  List<Set<Integer>> keyColumns(Rows.Homed rows, List<Output> outputs) {
    var columns = new ArrayList<Set<Integer>>();
    for (Term part : Term.home(table.shardKey().size())) {
      var showing = new TreeSet<Integer>();
      for (int i = 0; i < outputs.size(); i++) {
        Optional<Term> term = context.terms.of(outputs.get(i));
        if (term.isPresent()
            && rows.cases().stream().allMatch(facts -> facts.same(term.get(), part))) {
          showing.add(i);
        }
      }
      columns.add(showing);
    }
    return columns;
  }

  /** Without a driver, a block still needs only the keys that its nested queries do. */
  private Locality ofParts(QueryBody body, List<OrderItem> order) {
    var nodes = new ArrayList<>(body.descendants(Node.class, node -> !(node instanceof Query)));
    order.forEach(item -> nodes.addAll(item.expr().parts(Query.class)));
    var routes = new ArrayList<Route>();
    Optional<Finding> reason = Optional.empty();
    for (Node node : nodes) {
      Node nested = node;
      if (node instanceof FromItem.TableRef ref && context.readsSharded(ref)) {
        Source source = context.sql.source(ref);
        if (!(source.rows() instanceof Source.Rows.Computed(Query cte))) {
          return new Split(context.errors.everyNodeNeeded(source));
        }
        nested = cte;
      }
      if (nested instanceof Query query && context.readsSharded(query)) {
        if (!(of(query) instanceof Routed part)) {
          return of(query);
        }
        routes.add(part.route());
        reason =
            reason.or(() ->
                Optional.of(
                    part instanceof Gathered g
                        ? g.reason()
                        : context.errors.everyNodeNeeded(query)));
      }
    }
    return together(Routes.union(routes), reason.orElseThrow());
  }

  private Locality setOperation(SetOperation set, Locality left, Locality right) {
    if (!(left instanceof Routed a && right instanceof Routed b)) {
      return left instanceof Split ? left : right;
    }
    Route route = Routes.union(List.of(a.route(), b.route()));
    boolean union = set.operator() == SetOperation.Operator.UNION;
    // A replicated branch can take rows away on every node, but must not add them on every node.
    Locality other = !union && b.route() instanceof Route.Any ? a : b;
    if (a instanceof Partitioned first && other instanceof Partitioned second) {
      List<Set<Integer>> key = sharedKeyColumns(set, first.keyColumns(), second.keyColumns());
      if ((union && set.all()) || key.stream().noneMatch(Set::isEmpty)) {
        return new Partitioned(route, key);
      }
    }
    return together(route, context.errors.wall("set operation", set.span()));
  }

  List<Set<Integer>> sharedKeyColumns(
      SetOperation set, List<Set<Integer>> left, List<Set<Integer>> right) {
    var shared = new ArrayList<Set<Integer>>();
    for (int part = 0; part < left.size(); part++) {
      var columns = new TreeSet<>(left.get(part));
      columns.retainAll(right.get(part));
      columns.removeIf(column -> !context.sql.outputs(set).get(column).typing().exact());
      shared.add(columns);
    }
    return shared;
  }

  /** Rows that must be together already are, if there is only one node. */
  private static Locality together(Route route, Finding reason) {
    return route.isSingleNode() ? new OneNode(route) : new Gathered(route, reason);
  }
}
