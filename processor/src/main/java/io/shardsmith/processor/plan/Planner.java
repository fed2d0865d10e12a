package io.shardsmith.processor.plan;

import io.shardsmith.processor.check.change.WriteChecks;
import io.shardsmith.processor.check.proof.Locality;
import io.shardsmith.processor.check.proof.Proof;
import io.shardsmith.processor.check.proof.WriteRoute;
import io.shardsmith.processor.check.resolve.Parameters;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Resolver;
import io.shardsmith.processor.check.schema.SaltFindings;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Allowance;
import io.shardsmith.processor.model.query.Dynamic;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.QueryRequest;
import io.shardsmith.processor.model.query.ResultShape;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.merge.MergePlanner;
import io.shardsmith.processor.sql.ParsedSql;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.SqlText;
import io.shardsmith.processor.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks and plans the statements of one schema. */
public final class Planner {
  private final Schema schema;

  public Planner(Schema schema) {
    this.schema = schema;
  }

  public Outcome<Plan> plan(QueryRequest request) {
    if (request.allowances().contains(Allowance.EVENTUAL)) {
      return new EventualReads(schema, request).plan();
    }
    try {
      OwnedMarks.requireNoneIn(request.sql());
      ParsedSql parsed = ParsedSql.parse(request.sql());
      ResolvedSql sql = Resolver.resolve(parsed, schema, request.parameters());
      var checked = new Checked(request, sql, new Proof(sql), Edits.of(sql));
      DynamicEdits.apply(request.dynamic(), parsed, checked.renderer());
      Plan plan = plan(checked);
      return new Outcome.Planned<>(plan, warnings(plan, checked));
    } catch (Refusal refusal) {
      return new Outcome.Refused<>(refusal.finding());
    }
  }

  /** Binds the parameters of SQL that is otherwise sent unread. */
  public static Outcome<UncheckedPlan> planUnchecked(String sql, List<Parameter> declared) {
    try {
      OwnedMarks.requireNoneIn(sql);
      SqlText text = SqlText.ofUnchecked(sql);
      var parameters = new Parameters(text, declared);
      Template template = Edits.ofUnchecked(text, parameters).template();
      return new Outcome.Planned<>(
          new UncheckedPlan(template, parameters.used(), text.returnsRows()), List.of());
    } catch (Refusal refusal) {
      return new Outcome.Refused<>(refusal.finding());
    }
  }

  private Plan plan(Checked checked) {
    try {
      return switch (checked.sql().statement()) {
        case Query query -> read(query, checked);
        case Statement.Write write -> write(write, checked);
      };
    } catch (Refusal refusal) {
      throw checked.sql().sources().stream()
          .flatMap(source -> source.table().stream())
          .filter(Table::isSaltable)
          .findFirst()
          .map(table ->
              new Refusal(
                  SaltFindings.explained(refusal.finding(), table.name(), table.distribution())))
          .orElse(refusal);
    }
  }

  private Plan read(Query query, Checked checked) {
    Locality locality = checked.proof().of(query);
    boolean marked =
        !(locality instanceof Locality.Routed known) || OwnedMarks.areNeededFor(known.route());
    if (marked) {
      OwnedMarks.apply(checked.sql(), checked.renderer());
    }
    if (locality instanceof Locality.Routed routed) {
      Route route = routed.route();
      checked.proof().requirePossible(route, checked.mayScatter());
      boolean partitioned = locality instanceof Locality.Partitioned;
      boolean whole = route.isSingleNode() || (partitioned && !isOrdered(query, checked));
      if (whole && checked.request().shape() != ResultShape.PAGE) {
        return checked.plan(route, partitioned, Optional.empty());
      }
    }
    Renderer renderer = Edits.of(checked.sql());
    if (marked) {
      OwnedMarks.apply(checked.sql(), renderer);
    }
    return new MergePlanner(checked, renderer, sql -> routeOf(sql, checked.request()))
        .plan(locality);
  }

  /** The route of a select of one table, which a cross-shard join fetches. */
  private Route routeOf(String select, QueryRequest request) {
    ResolvedSql sql = Resolver.resolve(ParsedSql.parse(select), schema, request.parameters());
    var proof = new Proof(sql);
    return proof.narrowedIfSafe(((Locality.Routed) proof.of((Query) sql.statement())).route());
  }

  private static boolean isOrdered(Query query, Checked checked) {
    return checked.request().dynamic().contains(Dynamic.SORT)
        || query.unwrapped().stream().anyMatch(layer -> !layer.tail().orderBy().isEmpty());
  }

  private Plan write(Statement.Write write, Checked checked) {
    WriteChecks.check(write, checked.sql(), schema, checked.proof());
    WriteRoute route = checked.proof().of(write);
    checked.proof().requirePossible(route.route(), checked.mayScatter());
    new HiddenColumnEdits(checked.sql(), checked.renderer(), write, route).apply();
    if (OwnedMarks.areNeededFor(route.route())) {
      OwnedMarks.apply(checked.sql(), checked.renderer());
    }
    boolean bindsKey = write instanceof Statement.Insert && route.tokenSource().isEmpty();
    return checked.plan(route.route(), !bindsKey, Optional.empty());
  }

  private static List<Finding> warnings(Plan plan, Checked checked) {
    boolean unneeded =
        checked.request().allowances().equals(Set.of(Allowance.SCATTER_GATHER))
            && !(plan.route() instanceof Route.Scatter);
    return unneeded ? List.of(checked.proof().unneededScatter(plan.route())) : List.of();
  }
}
