package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;
import static io.shardsmith.processor.plan.merge.Templates.join;
import static io.shardsmith.processor.plan.merge.Templates.list;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Replaces each sharded table of a query with those of its rows that could matter: first the
 * driving side, then the other side by the values that it is joined on. The query itself is then
 * run over them unchanged, so fetching too many rows is never wrong.
 */
final class TableGatherer {
  private final Subject subject;
  private final Steps steps;
  private final Function<String, Route> router;
  private final Set<Attribute> needed = new HashSet<>();

  /** {@code router} gives the route of a select of one table. */
  TableGatherer(
      Subject subject, Steps steps, Function<String, Route> router, List<Attribute> pageKeys) {
    this.subject = subject;
    this.steps = steps;
    this.router = router;
    needed.addAll(pageKeys);
    ResolvedSql sql = subject.sql();
    for (Node node : sql.statement().descendants(Node.class)) {
      switch (node) {
        case Expr.Star star -> needed.addAll(sql.expansion(star));
        case Expr expr -> sql.attribute(expr).ifPresent(needed::add);
        case FromItem.Join join ->
            sql.using(join).forEach(p -> needed.addAll(List.of(p.left(), p.right())));
        default -> {}
      }
    }
  }

  /** Whether a table of the query can be looked up by its key or an index, from gathered rows. */
  boolean canLookUp(Query query) {
    return tablesOf(query).stream()
        .map(this::replan)
        .anyMatch(f -> f.isTargeted() && f.route() instanceof Route.Scatter);
  }

  void gather(Query query) {
    subject.live(query, Select.class).forEach(this::groupByDependentColumns);
    List<TableFetch> left = new ArrayList<>(tablesOf(query));
    while (!left.isEmpty()) {
      left.replaceAll(this::replan);
      TableFetch next = Collections.min(left, Comparator.comparingInt(TableFetch::turn));
      left.removeIf(fetch -> fetch.source().equals(next.source()));
      add(next);
    }
  }

  private List<TableFetch> tablesOf(Query query) {
    var fetches = new ArrayList<TableFetch>();
    for (Select select : subject.live(query, Select.class)) {
      for (Source source : subject.sql().block(select).sources()) {
        if (source.isShardedTable() && !subject.isGathered(source.item())) {
          Restrictions restrictions = Restrictions.of(subject.sql(), select, source);
          fetches.add(TableFetch.of(source, restrictions, routeOf(source, restrictions), steps));
        }
      }
    }
    return fetches;
  }

  private TableFetch replan(TableFetch fetch) {
    return TableFetch.of(fetch.source(), fetch.restrictions(), fetch.route(), steps);
  }

  private Route routeOf(Source source, Restrictions restrictions) {
    var where = new StringJoiner(") and (", " where (", ")").setEmptyValue("");
    restrictions.filters().forEach(filter -> where.add(textOf(filter)));
    return router.apply("select 1 from " + textOf(source.item()) + where);
  }

  private String textOf(Node node) {
    return subject.sql().sql().substring(node.span().start(), node.span().end());
  }

  private void add(TableFetch fetch) {
    Source source = fetch.source();
    List<Attribute> named = source.attributes().stream().filter(needed::contains).toList();
    List<Attribute> columns = named.isEmpty() ? source.key() : named;
    var conditions = new ArrayList<Template>();
    fetch
        .restrictions()
        .filters()
        .forEach(f -> conditions.add(concat("(", subject.render(f.span()), ")")));
    if (fetch.lookup().isPresent()) {
      Template operand = names(fetch.lookedUp());
      conditions.add(
          concat(
              fetch.lookedUp().size() > 1 ? concat("(", operand, ")") : operand,
              " ",
              new Piece.Gathered(steps.next())));
    }
    Template sql =
        concat(
            "select ",
            names(columns),
            " from ",
            subject.render(source.item().span()),
            conditions.isEmpty() ? "" : " where ",
            join(" and ", conditions));
    boolean routedByLookup = fetch.isTargeted() && fetch.route() instanceof Route.Scatter;
    Optional<Route> route = Optional.of(fetch.route()).filter(_ -> !routedByLookup);
    steps.replace(
        source,
        columns,
        new Gathering.Step(sql, columns.size(), Optional.empty(), route, fetch.lookup()));
  }

  private void groupByDependentColumns(Select select) {
    if (select.groupBy().isEmpty() || select.groupingSets()) {
      return;
    }
    List<Term> keys = select.groupBy().stream().map(subject::term).toList();
    List<Attribute> dependent =
        subject.sql().block(select).sources().stream()
            .filter(Source::isShardedTable)
            .flatMap(source -> source.attributes().stream())
            .filter(column -> needed.contains(column) && GroupKeys.determine(keys, column))
            .filter(column ->
                keys.stream().noneMatch(key -> key.attribute().equals(Optional.of(column))))
            .toList();
    if (!dependent.isEmpty()) {
      Span clause = select.clauses().groupBy();
      int firstKey = select.groupBy().getFirst().span().start();
      String keywords =
          subject.sql().sql().substring(clause.start(), firstKey).replaceFirst("[\\s(]*$", "");
      subject.replace(
          new Span(clause.start(), clause.start() + keywords.length()),
          concat("group by ", names(dependent), ","));
    }
  }

  private Template names(List<Attribute> columns) {
    return list(columns.stream().map(column -> subject.render(Term.of(column))).toList());
  }
}
