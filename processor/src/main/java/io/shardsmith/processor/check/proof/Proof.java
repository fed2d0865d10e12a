package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.proof.Driven.Rows;
import io.shardsmith.processor.check.proof.Uses.Use;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Statement;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers the questions about where one statement, or a query inside it, can run. */
public final class Proof {
  private final Context context;
  private final Map<Optional<String>, Partitioning> byGroup = new HashMap<>();

  public Proof(ResolvedSql sql) {
    this(sql, List.of());
  }

  /** A proof in which some nested queries count as replicated, since every node gets their rows. */
  public Proof(ResolvedSql sql, Collection<? extends Node> gathered) {
    this.context = new Context(sql, gathered);
  }

  /** Where a query runs, by itself. Columns of a query around it count as unknown constants. */
  public Locality of(Query query) {
    List<Use> uses = uses(query);
    if (uses.isEmpty()) {
      return new Locality.OneNode(new Route.Any());
    }
    Optional<Finding> secondGroup = CommonKey.secondGroup(uses, context.errors);
    if (secondGroup.isPresent()) {
      return new Locality.Split(secondGroup.get());
    }
    return CommonKey.of(uses)
        .<Locality>map(Locality.OneNode::new)
        .orElseGet(() -> partitioning(uses).of(query));
  }

  /**
   * The route of a plain select, if each node can do its FROM, its WHERE and all its subqueries for
   * its own rows. What is left is its own grouping, windows, distinct, order and limit.
   */
  public Optional<Route> ofRows(Query query) {
    return rows(query).map(rows -> narrowedIfSafe(rows.route()));
  }

  /** Whether expressions of a select that {@link #ofRows} routes hold the whole bare key. */
  public boolean holdsKey(Query query, List<Expr> expressions) {
    return rows(query)
        .filter(rows -> partitioning(uses(query)).holdsKey(rows, context.walls.keys(expressions)))
        .isPresent();
  }

  /**
   * The route of a write.
   *
   * @throws Refusal if it has none
   */
  public WriteRoute of(Statement.Write write) {
    Table target = context.sql.source(write.target()).table().orElseThrow();
    return new WriteProof(context, partitioning(target), write).prove();
  }

  /** Whether an update or a delete finds one row at most. */
  public boolean changesOneRow(Statement.Change change) {
    return OneRow.isProved(context.sql.block(change), context);
  }

  /**
   * Checks that the statement may take a route that this proof gave.
   *
   * @throws Refusal if it cannot visit so many nodes, or was not allowed to
   */
  public void requirePossible(Route route, boolean scatterAllowed) {
    Optional<Finding> obstacle = route.isSingleNode() ? Optional.empty() : obstacleToFanOut();
    if (route instanceof Route.Scatter scatter && !scatterAllowed) {
      throw new Refusal(
          partitioning(scatter.table()).causeOf(route).orElseThrow().explain(obstacle.isEmpty()));
    }
    if (route instanceof Route.Any) {
      obstacle =
          context.sql.statement().descendants(Query.class).stream()
              .flatMap(query -> query.tail().lock().stream())
              .findFirst()
              .map(context.errors::replicatedLock);
    }
    if (obstacle.isPresent()) {
      throw new Refusal(obstacle.get());
    }
  }

  /** What keeps the statement from visiting several nodes, whatever the merge. */
  private Optional<Finding> obstacleToFanOut() {
    return new FanOut(context).obstacle();
  }

  /** Why several nodes could disagree on the replicated subqueries of a query, if they could. */
  public Optional<Finding> differsByNode(Query query) {
    return new FanOut(context).replicatedChoice(query);
  }

  /** The warning for a method that is marked as a scatter, and has this route. */
  public Finding unneededScatter(Route route) {
    return context.errors.unneededScatter(route);
  }

  /** A node may get only its own members if the list is read in just the one place. */
  public Route narrowedIfSafe(Route route) {
    if (!(route instanceof Route.Keys keys)) {
      return route;
    }
    long places =
        context.sql.parsed().text().placeholders().stream()
            .filter(p -> p.path().equals(keys.collection().path()))
            .count();
    List<Object> nested =
        context.sql.sources().stream()
            .map(Source::rows)
            .<Object>mapMulti((rows, out) -> {
              if (rows instanceof Source.Rows.Computed(Query query)) {
                out.accept(query.span());
              }
            })
            .toList();
    return places == 1 && nested.stream().distinct().count() == nested.size()
        ? route
        : Routes.unnarrowed(route);
  }

  private Optional<Rows.Homed> rows(Query query) {
    List<Use> uses = uses(query);
    if (uses.isEmpty()
        || !(query.body() instanceof Select select)
        || CommonKey.secondGroup(uses, context.errors).isPresent()
        || of(query) instanceof Locality.Split) {
      return Optional.empty();
    }
    return partitioning(uses).rows(select, query.tail().orderBy()) instanceof Rows.Homed homed
        ? Optional.of(homed)
        : Optional.empty();
  }

  private List<Use> uses(Query query) {
    return new Uses(context, Optional.empty()).query(query, context.noFacts(), Links.NONE).found();
  }

  private Partitioning partitioning(List<Use> uses) {
    return partitioning(CommonKey.table(uses.getFirst()));
  }

  private Partitioning partitioning(Table table) {
    return byGroup.computeIfAbsent(table.group(), _ -> new Partitioning(context, table));
  }
}
