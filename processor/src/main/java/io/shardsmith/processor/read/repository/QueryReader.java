package io.shardsmith.processor.read.repository;

import io.shardsmith.annotations.CrossShardJoin;
import io.shardsmith.annotations.Eventual;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.Unchecked;
import io.shardsmith.processor.model.query.Allowance;
import io.shardsmith.processor.model.query.Dynamic;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.QueryRequest;
import io.shardsmith.processor.model.query.ResultShape;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Outcome;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.Planner;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.plan.UncheckedPlan;
import io.shardsmith.processor.plan.method.Inputs;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.plan.method.Reply;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.ReadContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads {@code @Query} and {@code @Find} methods, and sends their SQL through the planner. */
final class QueryReader {
  /** Keeps the code that builds one statement within the 64 KB that a Java method can hold. */
  private static final int MAX_BINDS = 1000;

  /** Each adds to one chain of calls, which a compiler walks on its stack. */
  private static final int MAX_LISTS = 50;

  private final ReadContext context;
  private final Planner planner;

  QueryReader(ReadContext context) {
    this.context = context;
    this.planner = new Planner(context.database().schema());
  }

  Operation query(Declaration method) {
    Annotated query = method.annotation(Query.class).orElseThrow();
    String sql = query.string("value");
    var place = new Place.OfValue(query, "value");
    Optional<Annotated> unchecked = method.annotation(Unchecked.class);
    String keys = unchecked.map(key -> ":" + String.join(" :", key.strings("key"))).orElse("");
    if (!sql.contains(":arg0")) {
      requireNames(method);
    }
    var reader = new InputReader(context, method, sql + " " + keys);
    return unchecked.isPresent()
        ? unchecked(method, sql, place, reader, unchecked.get())
        : checked(method, sql, place, reader);
  }

  Operation find(Declaration method) {
    requireNames(method);
    var reader = new InputReader(context, method, "");
    String sql = FindSql.of(context.database(), method, reader);
    return checked(method, sql, new Place.OfElement(method.element()), reader);
  }

  private Operation checked(Declaration method, String sql, Place place, InputReader reader) {
    Inputs inputs = reader.inputs();
    var replies = new ReplyReader(context, method, place);
    if (inputs.page().isPresent() != (replies.shape() == ResultShape.PAGE)) {
      throw method.refuse(InputFindings.pageAndRequest());
    }
    var request =
        new QueryRequest(
            sql, inputs.parameters(), allowances(method), replies.shape(), dynamic(inputs));
    Outcome.Planned<Plan> planned = accept(planner.plan(request), reader, place);
    Plan plan = planned.plan();
    if (plan.kind() != Plan.Kind.SELECT && !request.dynamic().isEmpty()) {
      throw method.refuse(InputFindings.onlyForCheckedReads());
    }
    requireFewBinds(plan.sql(), place);
    Reply reply = replies.checked(sql, plan);
    var staleness = StalenessReader.read(method, plan, reply);
    var caching = CachingReader.read(context, method, plan, inputs, reply);
    planned.warnings().forEach(w -> place.report(context.reporter(), w, method.label()));
    warnOfUnused(method, reader, plan.parameters().stream().map(Parameter::path));
    return new Operation.Checked(plan, inputs, reply, caching, staleness);
  }

  private Operation unchecked(
      Declaration method, String sql, Place place, InputReader reader, Annotated unchecked) {
    Inputs inputs = reader.inputs();
    if (inputs.page().isPresent() || !dynamic(inputs).isEmpty()) {
      throw method.refuse(InputFindings.onlyForCheckedReads());
    }
    Route.Key route = UncheckedKey.routeOf(context.database(), unchecked, inputs);
    UncheckedPlan plan =
        accept(Planner.planUnchecked(sql, inputs.parameters()), reader, place).plan();
    requireFewBinds(plan.sql(), place);
    Reply reply = new ReplyReader(context, method, place).unchecked(sql, plan);
    warnOfUnused(
        method,
        reader,
        Stream.concat(
            plan.parameters().stream().map(Parameter::path), unchecked.strings("key").stream()));
    return new Operation.Unchecked(plan, route, inputs, reply);
  }

  private static <P> Outcome.Planned<P> accept(
      Outcome<P> outcome, InputReader reader, Place place) {
    return switch (outcome) {
      case Outcome.Planned<P> planned -> planned;
      case Outcome.Refused<P> refused -> throw new Refusal(reader.explain(refused.error()), place);
    };
  }

  private static void requireNames(Declaration method) {
    if (method.lostParameterNames()) {
      throw method.refuse(
          InputFindings.lostNames(Hierarchy.ownerOf(method.element()).getSimpleName()));
    }
  }

  private static void requireFewBinds(Template sql, Place place) {
    for (List<Piece> pieces : sql.pieces().values()) {
      if (pieces.stream().filter(Piece.Bind.class::isInstance).count() > MAX_BINDS
          || pieces.stream().filter(Piece.InList.class::isInstance).count() > MAX_LISTS) {
        throw new Refusal(InputFindings.tooManyBinds(MAX_BINDS, MAX_LISTS), place);
      }
    }
  }

  private void warnOfUnused(Declaration method, InputReader reader, Stream<String> usedPaths) {
    Set<String> used = usedPaths.map(path -> path.split("\\.", 2)[0]).collect(Collectors.toSet());
    for (Declaration.Declared parameter : method.parameters()) {
      if (reader.isForSql(parameter) && !used.contains(parameter.name())) {
        context
            .reporter()
            .report(InputFindings.unused(parameter.name()), method.label(), parameter.element());
      }
    }
  }

  private static Set<Allowance> allowances(Declaration method) {
    Set<Allowance> allowances = EnumSet.noneOf(Allowance.class);
    if (method.has(ScatterGather.class)) {
      allowances.add(Allowance.SCATTER_GATHER);
    }
    if (method.has(CrossShardJoin.class)) {
      allowances.add(Allowance.CROSS_SHARD_JOIN);
    }
    if (method.has(Eventual.class)) {
      allowances.add(Allowance.EVENTUAL);
    }
    return allowances;
  }

  private static Set<Dynamic> dynamic(Inputs inputs) {
    Set<Dynamic> dynamic = EnumSet.noneOf(Dynamic.class);
    inputs.condition().ifPresent(_ -> dynamic.add(Dynamic.CONDITION));
    inputs.sort().ifPresent(_ -> dynamic.add(Dynamic.SORT));
    return dynamic;
  }
}
