package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.sql.Cte;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.ParsedSql;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Statement;
import io.shardsmith.processor.sql.Tail;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Resolves one statement, and knows the order in which its clauses see each other's names. */
public final class Resolver {
  final Schema schema;
  final ResolvedSql result;
  final NameErrors errors;
  final Ctes ctes;
  final TypeChecks checks;
  final ExprResolver expressions;

  private Resolver(Schema schema, ResolvedSql result) {
    this.schema = schema;
    this.result = result;
    this.errors = new NameErrors(result.sql());
    this.ctes = new Ctes(errors);
    this.checks = new TypeChecks(result, errors);
    this.expressions = new ExprResolver(this, schema, result, checks, errors);
  }

  /**
   * Resolves a statement.
   *
   * @throws io.shardsmith.processor.sql.Refusal at the first name or type that does not fit
   */
  public static ResolvedSql resolve(ParsedSql parsed, Schema schema, List<Parameter> parameters) {
    var resolver =
        new Resolver(schema, new ResolvedSql(parsed, new Parameters(parsed.text(), parameters)));
    switch (parsed.statement()) {
      case Query query -> resolver.query(query, Scope.EMPTY);
      case Statement.Write write -> {
        resolver.with(write.with(), Scope.EMPTY);
        new WriteResolver(resolver).resolve(write);
      }
    }
    new FoldedTests(resolver.result).bindAll();
    return resolver.result;
  }

  List<Output> query(Query query, Scope outer) {
    with(query.with(), outer);
    List<Output> outputs;
    if (query.body() instanceof Select select) {
      outputs = new SelectResolver(this, select).resolve(query.tail().orderBy(), outer);
    } else {
      outputs = body(query.body(), outer);
      var keys = new ResultKeys(this, outputs);
      query.tail().orderBy().forEach(item -> keys.requireResultColumn(item.expr()));
    }
    counts(query.tail(), outer);
    ctes.leave(query.with());
    result.outputs.put(query, outputs);
    return outputs;
  }

  void counts(Tail tail, Scope scope) {
    for (Optional<Expr> count : List.of(tail.limit(), tail.offset())) {
      count.ifPresent(expr -> checks.requireNumber(expr, expressions.resolve(expr, scope)));
    }
  }

  private void with(List<Cte> with, Scope outer) {
    ctes.requireDistinct(with);
    for (Cte cte : with) {
      // H2 would read the table, and the others the CTE.
      if (schema.table(cte.name().name()).isPresent()) {
        throw errors.repeatedName(cte.name().span(), cte.name().name());
      }
      // To PostgreSQL, a recursive with also sees its later entries.
      if (cte.recursive()) {
        ctes.declare(cte);
      }
    }
    for (Cte cte : with) {
      ctes.start(cte);
      query(cte.query(), outer);
      ctes.finish(cte);
    }
  }

  private List<Output> body(QueryBody body, Scope outer) {
    List<Output> outputs =
        switch (body) {
          case Query inner -> query(inner, outer);
          case Select select -> new SelectResolver(this, select).resolve(List.of(), outer);
          case QueryBody.SetOperation set ->
              combine(body(set.left(), outer), body(set.right(), outer), set.right());
          case QueryBody.Values values -> {
            List<Output> all = row(values.rows().getFirst(), outer);
            for (Expr.Row row : values.rows().subList(1, values.rows().size())) {
              all = combine(all, row(row, outer), row);
            }
            yield all;
          }
        };
    result.outputs.put(body, outputs);
    return outputs;
  }

  private List<Output> row(Expr.Row row, Scope scope) {
    return row.values().stream()
        .map(value ->
            new Output(
                Optional.empty(), value, Optional.empty(), expressions.resolve(value, scope)))
        .toList();
  }

  private List<Output> combine(List<Output> left, List<Output> right, Node place) {
    if (left.size() != right.size()) {
      throw errors.wrongCount(place.span(), right.size(), left.size());
    }
    var outputs = new ArrayList<Output>();
    for (int i = 0; i < left.size(); i++) {
      Output first = left.get(i);
      Typing typing = first.typing().or(right.get(i).typing());
      outputs.add(new Output(first.name(), first.expr(), Optional.empty(), typing));
    }
    return List.copyOf(outputs);
  }
}
