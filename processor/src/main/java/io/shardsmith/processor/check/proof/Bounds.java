package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the keys that a result row can have, from the facts about it.
 *
 * @param table any table of the group
 */
record Bounds(Context context, Table table) {
  private static final int MAX_ALTERNATIVES = 250;

  Optional<Route> of(Facts facts) {
    return beyond(facts, 0, 0);
  }

  /** The route that follows if one more thing is assumed. */
  Optional<Route> given(Facts facts, UnaryOperator<Facts> assumption) {
    return beyond(assumption.apply(facts.copy()), facts.conditions().size(), facts.sources().size())
        .map(Routes::unnarrowed);
  }

  /** Looks into only the conditions and sources that an outer search has not, to stay linear. */
  private Optional<Route> beyond(Facts facts, int oldConditions, int oldSources) {
    Optional<Route> keys = keys(facts);
    if (keys.isPresent()) {
      return keys;
    }
    var routes = new ArrayList<>(indexes(facts));
    subKeys(facts).ifPresent(routes::add);
    new KeyRange(context, table, facts).route().ifPresent(routes::add);
    facts.conditions().stream()
        .skip(oldConditions)
        .forEach(c -> inside(c, facts).ifPresent(routes::add));
    for (Source source : facts.sources().stream().skip(oldSources).toList()) {
      if (source.rows() instanceof Source.Rows.Computed(Query query)) {
        inside(query, Links.to(source), facts).ifPresent(routes::add);
      }
    }
    return Routes.best(routes);
  }

  private Optional<Route> keys(Facts facts) {
    return values(Term.home(table.shardKey().size()), table.shardKey(), facts)
        .map(key ->
            key.stream()
                .filter(KeyValue.Member.class::isInstance)
                .findFirst()
                .<Route>map(
                    m -> new Route.Keys(table, ((KeyValue.Member) m).collection(), key, true))
                .orElseGet(() -> new Route.Key(table, key)));
  }

  private Optional<Route> subKeys(Facts facts) {
    return table.isSaltable()
        ? values(Term.home(table.mainKey().size()), table.mainKey(), facts)
            .map(key -> new Route.SubKeys(table, key))
        : Optional.empty();
  }

  private List<Route> indexes(Facts facts) {
    var found = new ArrayList<Route.Index>();
    for (Source source : facts.sources().stream().filter(facts::isAtHome).toList()) {
      Table indexed = source.table().orElseThrow();
      if (!indexed.group().equals(table.group())) {
        continue;
      }
      for (GlobalIndex index : indexed.routingIndexes()) {
        values(Term.fields(source.attributes(index.term())), index.term(), facts)
            .or(() -> exactTerm(source, index, facts))
            .map(term -> new Route.Index(indexed, index, term))
            .filter(route -> !found.contains(route))
            .ifPresent(found::add);
      }
    }
    var routes = new ArrayList<Route>(found);
    if (found.size() > 1) {
      routes.add(new Route.AllOf(found));
    }
    return routes;
  }

  /** Text that is equal byte for byte is also equal when both sides are folded. */
  private Optional<List<KeyValue>> exactTerm(Source source, GlobalIndex index, Facts facts) {
    List<Column> columns =
        index.term().stream().map(source.table().orElseThrow()::unfolded).toList();
    return values(Term.fields(source.attributes(columns)), columns, facts)
        .map(exact ->
            IntStream.range(0, exact.size())
                .mapToObj(i ->
                    index.term().get(i).isFolded()
                        ? folded(exact.get(i))
                        : Optional.of(exact.get(i)))
                .flatMap(Optional::stream)
                .toList())
        .filter(term -> term.size() == columns.size());
  }

  private static Optional<KeyValue> folded(KeyValue value) {
    return switch (value) {
      case KeyValue.Argument(var parameter) ->
          Optional.of(new KeyValue.Argument(parameter.asFolded()));
      case KeyValue.Member(var collection, _) when collection.types().size() == 1 ->
          Optional.of(new KeyValue.Member(collection.asFolded(), 0));
      default -> Optional.empty();
    };
  }

  /** A value for every part: a known one, or a component of the members of one collection. */
  private Optional<List<KeyValue>> values(List<Term> parts, List<Column> columns, Facts facts) {
    Stream<Optional<Expr.InList>> lists =
        facts.conditions().stream()
            .filter(c -> c instanceof Expr.InList in && !in.negated())
            .map(c -> Optional.of((Expr.InList) c));
    return Stream.concat(Stream.of(Optional.<Expr.InList>empty()), lists)
        .map(list -> values(parts, columns, facts, list))
        .filter(values -> values.size() == parts.size())
        .findFirst();
  }

  private List<KeyValue> values(
      List<Term> parts, List<Column> columns, Facts facts, Optional<Expr.InList> list) {
    context.spend(1);
    var values = new ArrayList<KeyValue>();
    for (int i = 0; i < parts.size(); i++) {
      Term part = parts.get(i);
      Column column = columns.get(i);
      Stream.concat(
              facts.equalities().values(part).stream(),
              list.stream().flatMap(in -> members(in, part, facts)))
          .filter(value -> Terms.fits(value.type(), column.type()))
          .findFirst()
          .ifPresent(values::add);
    }
    return values;
  }

  private Stream<KeyValue> members(Expr.InList in, Term part, Facts facts) {
    Optional<Parameter.Collection> collection = context.terms.collection(in);
    List<Expr> operands = Terms.parts(in.operand());
    var members = Stream.<KeyValue>builder();
    for (int i = 0; collection.isPresent() && i < operands.size(); i++) {
      if (context
          .terms
          .field(operands.get(i))
          .filter(field -> facts.same(field, part))
          .isPresent()) {
        members.add(new KeyValue.Member(collection.get(), i));
      }
    }
    return members.build();
  }

  private Optional<Route> inside(Expr condition, Facts facts) {
    return switch (condition) {
      case Expr.Or or ->
          ofEvery(or, or.operands().stream().map(b -> given(facts, f -> f.assume(b))));
      case Expr.InList in when !in.negated() && in.members().size() > 1 ->
          ofEvery(
              in,
              in.members().stream().map(m -> given(facts, f -> f.assumeEqual(in.operand(), m))));
      default ->
          SemiJoin.of(condition, context.terms).flatMap(j -> inside(j.query(), j.links(), facts));
    };
  }

  /** The row came from a row of this query, so what bounds that one bounds it too. */
  private Optional<Route> inside(QueryBody body, Links links, Facts facts) {
    return switch (body) {
      case Query query -> inside(query.body(), links, facts);
      case QueryBody.SetOperation set
          when set.operator() == QueryBody.SetOperation.Operator.UNION ->
          ofEvery(
              set, Stream.of(set.left(), set.right()).map(branch -> inside(branch, links, facts)));
      case QueryBody.SetOperation set -> inside(set.left(), links, facts);
      case Select select -> {
        Block block = context.sql.block(select);
        // The same CTE, named again, is another row.
        boolean entered = block.from().stream().anyMatch(facts::isPresent);
        yield entered || context.walls.makesRowOfNothing(select)
            ? Optional.empty()
            : given(
                facts, f -> links.tie(context.sql.outputs(select), f.enter(block), context.terms));
      }
      case QueryBody.Values _ -> Optional.empty();
    };
  }

  /** Alternatives have a route only if each of them has one. */
  private Optional<Route> ofEvery(Node place, Stream<Optional<Route>> branches) {
    var routes = new ArrayList<Route>();
    for (var each = branches.iterator(); each.hasNext(); ) {
      Optional<Route> route = each.next();
      if (route.isEmpty()) {
        return route;
      }
      routes.add(route.get());
    }
    Route union = Routes.union(routes);
    if (union instanceof Route.AnyOf(List<Route> all) && all.size() > MAX_ALTERNATIVES) {
      throw context.errors.tooManyKeys(place.span(), MAX_ALTERNATIVES);
    }
    return Optional.of(union);
  }
}
