package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;
import static io.shardsmith.processor.plan.merge.Templates.on;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.plan.merge.Gathering.Aggregate;
import io.shardsmith.processor.plan.merge.Gathering.Aggregate.Kind;
import io.shardsmith.processor.sql.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Works out what each node returns for its part of a group, and how the parts make a whole. */
final class GroupColumns implements UpperClauses.Columns {
  private static final Map<String, Kind> KINDS =
      Map.of(
          "count", Kind.COUNT,
          "sum", Kind.SUM,
          "avg", Kind.AVG,
          "min", Kind.MIN,
          "max", Kind.MAX,
          "bool_and", Kind.BOOL_AND,
          "every", Kind.BOOL_AND,
          "bool_or", Kind.BOOL_OR);
  private static final Map<Kind, Kind> DISTINCT_KINDS =
      Map.of(
          Kind.COUNT,
          Kind.COUNT_DISTINCT,
          Kind.SUM,
          Kind.SUM_DISTINCT,
          Kind.AVG,
          Kind.AVG_DISTINCT);

  private final Subject subject;
  private final List<Term> keys;
  private final Set<String> keyIdentities = new HashSet<>();
  private final Set<Span> aggregates = new HashSet<>();
  private final boolean distinctsAddUp;
  private final Map<String, Integer> partByIdentity = new HashMap<>();
  private final List<Template> parts = new ArrayList<>();
  private final SortedSet<Integer> groupedParts = new TreeSet<>();
  private final List<Aggregate> wholes = new ArrayList<>();
  private final Map<Aggregate, Aggregate> witnesses = new HashMap<>();

  GroupColumns(
      Subject subject, List<Term> keys, List<Expr.Call> aggregates, Predicate<Expr> isShardKey) {
    this.subject = subject;
    this.keys = keys;
    // No two nodes have a shard key in common. But if they also grouped by another distinct value,
    // one key could be in several parts.
    this.distinctsAddUp =
        aggregates.stream()
            .filter(GroupColumns::needsDistinctValues)
            .allMatch(call -> isShardKey.test(call.arguments().getFirst()));
    keys.forEach(key -> keyIdentities.add(subject.identity(key)));
    aggregates.forEach(call -> this.aggregates.add(call.span()));
  }

  /** Whether the nodes' values of an aggregate are enough to compute it. */
  static boolean combines(Expr.Call call) {
    return KINDS.containsKey(call.name())
        && call.arguments().size() == 1
        && !Term.isRow(call.arguments().getFirst())
        && call.order().isEmpty();
  }

  private static boolean needsDistinctValues(Expr.Call call) {
    return call.distinct() && DISTINCT_KINDS.containsKey(requireNonNull(KINDS.get(call.name())));
  }

  @Override
  public Optional<Template> find(Term term, boolean whole) {
    Optional<Expr.Call> call = aggregateIn(term);
    if (whole || call.filter(found -> found.name().equals("avg")).isEmpty()) {
      return position(term).map(UpperClauses::column);
    }
    // MariaDB computes on with more digits than it shows, and a column would not keep them.
    Aggregate average = aggregate(term, call.get());
    boolean distinct = average.kind() == Kind.AVG_DISTINCT;
    int part = average.column();
    Template sum = wholeColumn(distinct ? Kind.SUM_DISTINCT : Kind.SUM, part);
    Template count =
        distinct ? wholeColumn(Kind.COUNT_DISTINCT, part) : wholeColumn(Kind.COUNT, part + 1);
    Template usual = UpperClauses.column(whole(average));
    return Optional.of(on(Dialect.MARIADB, concat("(", sum, " / ", count, ")"), usual));
  }

  /** The column of a whole group that a term is, if it is a key or an aggregate. */
  Optional<Integer> position(Term term) {
    Optional<Expr.Call> call = aggregateIn(term);
    if (call.isPresent()) {
      return Optional.of(whole(aggregate(term, call.get())));
    }
    if (keyIdentities.contains(subject.identity(term.plain()))
        || term.attribute().filter(column -> GroupKeys.determine(keys, column)).isPresent()) {
      int part = groupedPart(subject.identity(term), subject.render(term));
      return Optional.of(whole(new Aggregate(Kind.KEY, part, term.isBytewise())));
    }
    return Optional.empty();
  }

  /**
   * Has the nodes say whether a text key is equal only where its bytes are, so that Java can group
   * by it. On PostgreSQL that is so under a database's default collation, however it sorts.
   */
  void addWitnesses(Set<Integer> sorted) {
    for (Term key : keys) {
      int index = position(key).orElseThrow() - 1;
      Aggregate whole = wholes.get(index);
      if (key.isOrdinaryText() && key.attribute().isPresent() && !sorted.contains(index + 1)) {
        Template test = concat("pg_collation_for(", subject.render(key), ") = '\"default\"'");
        int witness =
            part("witness" + index, List.of(on(Dialect.POSTGRESQL, test, concat("false"))));
        witnesses.put(whole, new Aggregate(Kind.KEY, whole.column(), false, witness));
      }
    }
  }

  /** The groups, once every term that the query needs has been asked for. */
  Gathering.Groups finish(UpperClauses clauses) {
    keys.forEach(this::position);
    String groupBy = groupedParts.stream().map(Templates::column).collect(joining(", "));
    return new Gathering.Groups(
        concat(clauses.onNodes(parts), groupBy.isEmpty() ? "" : " group by " + groupBy),
        wholes.stream().map(whole -> witnesses.getOrDefault(whole, whole)).toList(),
        Optional.empty());
  }

  private Optional<Expr.Call> aggregateIn(Term term) {
    return term.expr()
        .filter(e -> e instanceof Expr.Call && aggregates.contains(e.span()))
        .map(Expr.Call.class::cast);
  }

  private Aggregate aggregate(Term term, Expr.Call call) {
    Kind kind = requireNonNull(KINDS.get(call.name()));
    Expr argument = call.arguments().getFirst();
    if (needsDistinctValues(call) && !distinctsAddUp) {
      return new Aggregate(requireNonNull(DISTINCT_KINDS.get(kind)), distinctValues(call), false);
    }
    boolean bytewise =
        (kind == Kind.MIN || kind == Kind.MAX) && subject.term(argument).isBytewise();
    Template own = subject.render(term);
    List<Template> values =
        kind == Kind.AVG
            ? List.of(renamed(call, "sum"), renamed(call, "count"), own)
            : List.of(own);
    return new Aggregate(kind, part(subject.identity(term), values), bytewise);
  }

  private int distinctValues(Expr.Call call) {
    Term value = subject.term(call.arguments().getFirst());
    if (call.filter().isEmpty()) {
      return groupedPart(subject.identity(value), subject.render(value));
    }
    Term filter = subject.term(call.filter().get());
    return groupedPart(
        subject.identity(value) + "\0if" + subject.identity(filter),
        concat("case when ", subject.render(filter), " then ", subject.render(value), " end"));
  }

  /** Another aggregate of an average's values. */
  private Template renamed(Expr.Call average, String function) {
    Expr argument = average.arguments().getFirst();
    Template value = subject.render(subject.term(argument));
    // PostgreSQL sums reals as reals, and averages them as doubles. Adding zero widens only them.
    if (argument.descendants(Expr.class).stream().anyMatch(this::isReal)) {
      value = on(Dialect.POSTGRESQL, concat("(", value, ") + 0"), value);
    }
    return concat(
        function + (average.distinct() ? "(distinct " : "("),
        value,
        ")",
        average
            .filter()
            .map(test -> concat(" filter (where ", subject.render(subject.term(test)), ")"))
            .orElse(concat()));
  }

  private boolean isReal(Expr expr) {
    return subject.sql().typing(expr).type().equals(Optional.of(SqlType.REAL));
  }

  private int groupedPart(String identity, Template value) {
    int part = part(identity, List.of(value));
    groupedParts.add(part);
    return part;
  }

  private int part(String identity, List<Template> values) {
    return partByIdentity.computeIfAbsent(
        identity,
        _ -> {
          parts.addAll(values);
          return parts.size() - values.size() + 1;
        });
  }

  private Template wholeColumn(Kind kind, int part) {
    return UpperClauses.column(whole(new Aggregate(kind, part, false)));
  }

  private int whole(Aggregate aggregate) {
    if (!wholes.contains(aggregate)) {
      wholes.add(aggregate);
    }
    return wholes.indexOf(aggregate) + 1;
  }
}
