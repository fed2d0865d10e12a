package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;

import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Merges any select whose FROM and WHERE run on each node: it gathers the columns that the rest of
 * the select reads, and one node does that rest.
 */
final class RowMerge implements UpperClauses.Columns {
  private final Subject subject;
  private final Select select;
  private final UpperClauses clauses;
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<Term> gathered = new ArrayList<>();

  RowMerge(Subject subject, Query query) {
    this.subject = subject;
    this.select = query.select().orElseThrow();
    this.clauses = new UpperClauses(subject, query, this);
  }

  Finish finish(List<Term> hidden, boolean withTail, int slot) {
    try {
      Template head = clauses.head(select.distinct(), hidden, slot);
      Template groupBy = clauses.groupBy();
      Template rest = concat(clauses.having("having"), clauses.rest(withTail));
      Template sql = concat(head, groupBy, dependentKeys(), rest);
      List<Template> values =
          gathered.isEmpty()
              ? List.of(concat("0"))
              : gathered.stream().map(subject::render).toList();
      return new Finish(
          sql,
          new Gathering.Step(
              clauses.onNodes(values),
              values.size(),
              Optional.empty(),
              Optional.empty(),
              Optional.empty()));
    } catch (UpperClauses.Missing missing) {
      throw subject.errors().shardedSubquery(missing.span);
    }
  }

  @Override
  public Optional<Template> find(Term term, boolean whole) {
    if (term.attribute().filter(clauses::isOwn).isEmpty()
        && term.expr().filter(this::needsItsNode).isEmpty()) {
      return Optional.empty();
    }
    int position =
        positions.computeIfAbsent(
            subject.identity(term),
            _ -> {
              gathered.add(term);
              return gathered.size();
            });
    return Optional.of(UpperClauses.column(position));
  }

  /** A subquery of sharded rows, which has a value for each row or is a part of an aggregate. */
  private boolean needsItsNode(Expr expr) {
    boolean subquery =
        expr instanceof Expr.Subquery
            || expr instanceof Expr.Exists
            || expr instanceof Expr.InQuery;
    if (!subquery || subject.shardedTables(expr).isEmpty()) {
      return false;
    }
    Span span = expr.span();
    return subject.sql().isGrouped(select)
        ? subject.sql().block(select).aggregates().stream()
            .anyMatch(call -> call.span().to(span).equals(call.span()))
        : expr.parts(Expr.Call.class).stream().allMatch(call -> call.window().isEmpty());
  }

  /** The gathered columns that a grouped primary key determines, to be grouped by as well. */
  private Template dependentKeys() {
    if (select.groupingSets()) {
      return concat();
    }
    List<Term> keys = GroupKeys.declared(subject, select);
    return concat(
        IntStream.range(0, gathered.size())
            .filter(i ->
                gathered.get(i).attribute().filter(c -> GroupKeys.determine(keys, c)).isPresent())
            .mapToObj(i -> concat(", ", UpperClauses.column(i + 1)))
            .toArray());
  }
}
