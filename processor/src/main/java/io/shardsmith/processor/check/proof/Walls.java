package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The parts of a select that combine rows, and so must keep the rows of two keys apart. */
record Walls(ResolvedSql sql, Terms terms) {

  /**
   * Something that combines the rows that agree on its keys.
   *
   * @param what its name in a message
   */
  record Wall(String what, Span span, List<Term> keys) {
    boolean separatesBy(Term term, Facts facts) {
      return keys.stream().anyMatch(key -> facts.same(key, term));
    }
  }

  List<Wall> of(Select select) {
    var walls = new ArrayList<Wall>();
    if (makesRowOfNothing(select)) {
      Span span = select.groupingSets() ? select.clauses().groupBy() : select.clauses().items();
      walls.add(new Wall("aggregate", span, List.of()));
    } else if (!select.groupBy().isEmpty()) {
      walls.add(new Wall("grouping", select.clauses().groupBy(), keys(select.groupBy())));
    }
    for (Window window : sql.block(select).windows()) {
      walls.add(new Wall("window", select.clauses().items(), keys(window.partition())));
    }
    if (select.distinct()) {
      List<Term> keys =
          select.distinctOn().isEmpty() ? shown(sql.outputs(select)) : keys(select.distinctOn());
      walls.add(new Wall("distinct", select.clauses().head(), keys));
    }
    return walls;
  }

  List<Term> keys(List<Expr> expressions) {
    return expressions.stream()
        .flatMap(key -> terms.field(key).stream())
        .map(Term.class::cast)
        .toList();
  }

  private List<Term> shown(List<Output> outputs) {
    return outputs.stream().flatMap(output -> terms.of(output).stream()).toList();
  }

  /** Whether the select can have a row although its FROM and WHERE give none. */
  boolean makesRowOfNothing(Select select) {
    return select.groupingSets()
        || (select.groupBy().isEmpty()
            && (sql.isGrouped(select) || possibleAggregate(select).isPresent()));
  }

  /** A user's function that may be an aggregate, since no column is selected beside it. */
  Optional<Expr.Call> possibleAggregate(Select select) {
    var calls = new ArrayList<Expr.Call>();
    for (var item : select.items()) {
      for (Expr part : item.expr().descendants(Expr.class, n -> n instanceof Expr && !isUsers(n))) {
        if (part instanceof Expr.Star || part instanceof Expr.ColumnRef) {
          return Optional.empty();
        }
        if (isUsers(part)) {
          calls.add((Expr.Call) part);
        }
      }
    }
    return calls.stream().findFirst().filter(_ -> select.groupBy().isEmpty());
  }

  private static boolean isUsers(Node node) {
    return node instanceof Expr.Call call
        && call.window().isEmpty()
        && !Builtins.isFunction(call.name());
  }
}
