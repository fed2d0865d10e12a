package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;

import io.shardsmith.processor.check.proof.Locality;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Select;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts a query that no route can answer into the largest parts that one can, and replaces each with
 * its gathered rows.
 *
 * @param joinRefusal the error for combining rows of different nodes, unless the method allows that
 */
record Stager(
    Subject subject,
    Steps steps,
    TableGatherer tables,
    boolean mayScatter,
    Optional<Finding> joinRefusal) {

  /** How much of a query's result its user needs. */
  private enum Need {
    ROWS,
    /** Each different row once. */
    SET,
    /** One row, if there is any. */
    ANY,
    /** A quotient that is computed on with. MariaDB has more of its digits than a result shows. */
    DIGITS
  }

  /**
   * Gathers what a query's nodes lack. It returns how they then answer it, or nothing if the query
   * has no sharded table left, and so runs on any one node.
   *
   * @param mayEndOnNodes false to gather all of its sharded rows
   */
  Optional<Part> stage(Query query, boolean mayEndOnNodes) {
    Optional<Part> part = mayEndOnNodes ? asPart(query) : Optional.empty();
    if (part.isPresent() || isLocal(query)) {
      return part;
    }
    if (query.body() instanceof Select select) {
      boolean joins = inputs(select) > 1;
      // Often only the subqueries that need a merge of their own are in the way.
      for (boolean all : List.of(false, true)) {
        gatherSubqueries(select, all, joins);
        query.tail().expressions().forEach(expr -> gatherSubqueries(expr, all, joins));
        part = mayEndOnNodes && !tables.canLookUp(query) ? asPart(query) : Optional.empty();
        if (part.isPresent()) {
          return part;
        }
      }
    } else {
      gatherBranches(
          query.body(), false, comparesAlike(branches(query.body()).map(this::outputs).toList()));
      query.tail().expressions().forEach(expr -> gatherSubqueries(expr, true, false));
    }
    if (!isLocal(query)) {
      requireJoinAllowed();
      tables.gather(query);
    }
    return Optional.empty();
  }

  private void requireJoinAllowed() {
    if (joinRefusal.isPresent()) {
      throw new Refusal(joinRefusal.get());
    }
  }

  private boolean isLocal(Node node) {
    return subject.shardedTables(node).isEmpty();
  }

  private Optional<Part> asPart(Query query) {
    return isLocal(query)
        ? Optional.empty()
        : new PartPlanner(subject, subject.proof(), mayScatter).plan(query, steps.next());
  }

  /** How many sets of sharded rows a select combines. A subquery's one value is not such a set. */
  private long inputs(Select select) {
    Stream<Node> from = subject.sql().block(select).sources().stream().map(Source::item);
    Stream<Node> lists =
        select.descendants(Expr.InQuery.class, node -> !(node instanceof Query)).stream()
            .map(Expr.InQuery::query);
    return Stream.concat(from, lists).filter(input -> !isLocal(input)).count();
  }

  private static Stream<QueryBody> branches(QueryBody body) {
    return body instanceof QueryBody.SetOperation set
        ? Stream.concat(branches(set.left()), branches(set.right()))
        : Stream.of(body);
  }

  private List<Term> outputs(QueryBody body) {
    return subject.sql().outputs(body).stream().map(Term::of).toList();
  }

  /** Whether rows that are equal within one of these are equal when all of them are compared. */
  private static boolean comparesAlike(List<List<Term>> rows) {
    return rows.stream().map(List::size).distinct().count() == 1
        && IntStream.range(0, rows.getFirst().size())
            .allMatch(i ->
                rows.stream().allMatch(row -> row.get(i).typing().exact())
                    || rows.stream().allMatch(row -> row.get(i).isOrdinaryText()));
  }

  private Need need(Node user, Query query) {
    if (user instanceof Expr.InQuery in) {
      List<Expr> operands =
          in.operand() instanceof Expr.Row row ? row.values() : List.of(in.operand());
      List<Term> compared = operands.stream().map(subject::term).toList();
      return comparesAlike(List.of(compared, outputs(query))) ? Need.SET : Need.ROWS;
    }
    if (user instanceof Expr.Subquery value && subject.isOperand(value) && mayBeQuotient(query)) {
      return Need.DIGITS;
    }
    return user instanceof Expr.Exists ? Need.ANY : Need.ROWS;
  }

  private boolean mayBeQuotient(Query query) {
    Output value = subject.sql().outputs(query).getFirst();
    return value.typing().type().filter(SqlType::isFloatingPoint).isEmpty()
        && value.expr().descendants(Expr.class).stream()
            .anyMatch(part ->
                (part instanceof Expr.Call call && call.name().equals("avg"))
                    || (part instanceof Expr.Operation operation
                        && operation.operator().equals("/")));
  }

  /** {@code asSet} tells that repeated rows make no difference. */
  private void gatherBranches(QueryBody body, boolean asSet, boolean alike) {
    if (body instanceof QueryBody.SetOperation set) {
      boolean sets =
          !set.all() || (asSet && set.operator() == QueryBody.SetOperation.Operator.UNION);
      gatherBranches(set.left(), sets, alike);
      gatherBranches(set.right(), sets, alike);
    } else if (body instanceof QueryBody.Values) {
      gatherSubqueries(body, true, false);
    } else if (standsAlone(body)) {
      gather(body, asSet && alike ? Need.SET : Need.ROWS);
    }
  }

  /** Gathers the largest queries in a node that stand alone: all, or those that need a merge. */
  private void gatherSubqueries(Node node, boolean all, boolean joins) {
    boolean isSet = node instanceof FromItem || node instanceof Expr.InQuery;
    for (Node child : subject.liveChildren(node)) {
      if (isLocal(child)) {
        continue;
      }
      if (!(child instanceof Query query && standsAlone(query))) {
        gatherSubqueries(child, all, joins || child instanceof Query);
      } else if (all || needsMerge(query, isSet)) {
        if (isSet && joins) {
          requireJoinAllowed();
        }
        gather(query, need(node, query));
      }
    }
  }

  private boolean needsMerge(Query query, boolean isSet) {
    return switch (subject.proof().of(query)) {
      case Locality.OneNode _ -> false;
      case Locality.Partitioned _ -> !isSet;
      case Locality.Gathered _, Locality.Split _ -> true;
    };
  }

  /** Whether a query means the same wherever it stands. */
  private boolean standsAlone(QueryBody body) {
    ResolvedSql sql = subject.sql();
    List<FromItem.TableRef> uses = subject.live(body, FromItem.TableRef.class);
    return !sql.isCorrelated(body)
        && uses.stream()
            .map(ref -> sql.source(ref).rows())
            .noneMatch(rows ->
                switch (rows) {
                  case Source.Rows.Computed(Query cte) ->
                      !holds(body, cte) && sql.isCorrelated(cte);
                  case Source.Rows.Recursion(Query cte) -> holds(cte, body) && !holds(body, cte);
                  default -> false;
                });
  }

  /** Such a query cannot be sent without the WITH that names it. */
  private boolean isRecursive(Query query) {
    return subject.sql().sources().stream()
        .anyMatch(source ->
            source.rows() instanceof Source.Rows.Recursion(Query cte)
                && cte.span().equals(query.span()));
  }

  /**
   * Gathered rows take their types from a copy of their query. If that repeats a recursive CTE
   * inside a statement that has it too, H2 plans the two without end.
   */
  private void requireNoSharedRecursion(QueryBody body) {
    List<FromItem.TableRef> inside = subject.live(body, FromItem.TableRef.class);
    List<FromItem.TableRef> all = subject.live(subject.sql().statement(), FromItem.TableRef.class);
    for (FromItem.TableRef use : inside) {
      if (subject.sql().source(use).rows() instanceof Source.Rows.Computed(Query cte)
          && isRecursive(cte)
          && all.stream().anyMatch(other -> !inside.contains(other) && names(other, cte))) {
        throw subject.errors().sharedRecursion(use.span());
      }
    }
  }

  private boolean names(FromItem.TableRef use, Query cte) {
    return subject.sql().source(use).rows() instanceof Source.Rows.Computed(Query named)
        && named.span().equals(cte.span());
  }

  private static boolean holds(Node outer, Node inner) {
    return outer.span().to(inner.span()).equals(outer.span());
  }

  private void gather(QueryBody body, Need need) {
    Query query =
        body instanceof Query whole
            ? whole
            : PartPlanner.withOrder(List.of(), body, List.of(), body.span());
    Optional<Part> part = isLocal(body) ? Optional.empty() : stage(query, !isRecursive(query));
    part.ifPresent(_ -> requireNoSharedRecursion(body));
    if (part.isPresent() && need == Need.DIGITS) {
      Finish finish =
          part.get()
              .merge()
              .flatMap(Finish::of)
              .orElseThrow(() -> subject.errors().gatheredQuotient(body.span()));
      steps.inline(query, finish, part.get().route());
    } else if (part.isPresent()) {
      Optional<MergePlan> merge = part.get().merge();
      Template sql = merge.isEmpty() ? reduced(query, need) : subject.statement(query);
      int width = subject.sql().outputs(body).size();
      steps.replace(
          body,
          new Gathering.Step(sql, width, merge, Optional.of(part.get().route()), Optional.empty()));
    }
  }

  /** The query, made to return no more than is needed. */
  private Template reduced(Query query, Need need) {
    if (need == Need.ROWS
        || !PartPlanner.hasNoTail(query)
        || !(query.body() instanceof Select select)) {
      return subject.statement(query);
    }
    if (need == Need.ANY) {
      return concat(subject.statement(query), " limit 1");
    }
    return select.distinct()
        ? subject.statement(query)
        : subject.body(query, Map.of(select.clauses().head(), concat("select distinct ")));
  }
}
