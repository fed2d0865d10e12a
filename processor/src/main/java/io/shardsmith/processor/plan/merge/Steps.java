package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.column;
import static io.shardsmith.processor.plan.merge.Templates.concat;
import static io.shardsmith.processor.plan.merge.Templates.list;
import static io.shardsmith.processor.plan.merge.Templates.name;
import static io.shardsmith.processor.plan.merge.Templates.on;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.check.resolve.Typing;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The parts of a query that are gathered so far, and where their columns are. */
final class Steps {
  private final Subject subject;
  private final List<Gathering> steps = new ArrayList<>();
  private final IdentityHashMap<Object, Place> places = new IdentityHashMap<>();

  /** A column of a step, both counted as the runtime does. */
  record Place(int step, int column, Typing typing) {}

  Steps(Subject subject) {
    this.subject = subject;
  }

  /** The route that stands for all of the steps: a scatter if there is one, or else the first. */
  Route widestRoute() {
    List<Route> routes = steps.stream().flatMap(step -> step.route().stream()).toList();
    return routes.stream()
        .filter(Route.Scatter.class::isInstance)
        .findFirst()
        .orElse(routes.getFirst());
  }

  /** The steps of a call that has this route, which they then need not find again. */
  List<Gathering> under(Route call) {
    return steps.stream()
        .map(step -> step.along(step.route().filter(own -> !own.equals(call))))
        .toList();
  }

  /** The slot of the next step. */
  int next() {
    return steps.size();
  }

  /** The gathered column that an {@link Attribute}, or a {@link Query} of one column, is. */
  Optional<Place> placeOf(Object value) {
    return Optional.ofNullable(places.get(value));
  }

  /** Has a step's rows stand for a query, or for a branch of a set operation. */
  void replace(QueryBody body, Gathering.Step step) {
    List<Output> outputs = subject.sql().outputs(body);
    var items = new ArrayList<Template>();
    for (int i = 0; i < outputs.size(); i++) {
      Output output = outputs.get(i);
      subject.requireNoRow(Term.of(output));
      // A constant stays one, since it takes its type and collation from the other branch.
      Template value =
          body instanceof Select && output.expr() instanceof Expr.Literal literal
              ? subject.render(literal.span())
              : concat(column(i + 1));
      items.add(concat(value, " as ", name(output.name().orElse("_o" + (i + 1)))));
    }
    places.put(body, new Place(next(), 1, outputs.getFirst().typing()));
    Template rows = select(items);
    for (Source source : subject.sql().sources()) {
      if (source.rows() instanceof Source.Rows.Computed(Query query)
          && query.span().equals(body.span())) {
        place(source.attributes());
        rows = unmerged(select(items));
      }
    }
    subject.gather(body, rows);
    steps.add(step);
  }

  /** Has a query's last statement, over its gathered rows, stand for it. */
  void inline(Query query, Finish finish, Route route) {
    subject.gather(query, finish.sql());
    steps.add(finish.source().along(Optional.of(route)));
  }

  /** Has a step's rows, which have these columns, stand for a use of a table. */
  void replace(Source table, List<Attribute> columns, Gathering.Step step) {
    List<Template> items =
        IntStream.range(0, columns.size())
            .mapToObj(i -> concat(column(i + 1) + " as ", name(columns.get(i).name())))
            .toList();
    place(columns);
    subject.gather(table.item(), concat("(", unmerged(select(items)), ") ", name(table.name())));
    steps.add(step);
  }

  private void place(List<Attribute> columns) {
    for (int i = 0; i < columns.size(); i++) {
      places.put(columns.get(i), new Place(next(), i + 1, columns.get(i).typing()));
    }
  }

  /**
   * Keeps MariaDB from merging a derived table into its query, after which a subquery in HAVING
   * reads the wrong row of it.
   */
  private static Template unmerged(Template select) {
    return on(Dialect.MARIADB, concat(select, " limit " + Long.MAX_VALUE), select);
  }

  private Template select(List<Template> items) {
    return concat("select ", list(items), " from ", new Piece.Gathered(next()), " _step");
  }
}
