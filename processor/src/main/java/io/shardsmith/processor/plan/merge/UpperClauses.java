package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;
import static io.shardsmith.processor.plan.merge.Templates.list;
import static io.shardsmith.processor.plan.merge.Templates.name;
import static io.shardsmith.processor.plan.merge.Templates.numbered;
import static io.shardsmith.processor.plan.merge.Templates.on;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Rewrites what a select does with the rows of its FROM and WHERE, so that it does the same with
 * gathered rows.
 */
final class UpperClauses {
  /** What the rewritten clauses call the gathered rows. */
  static final String ROWS = "_all";

  /** A part that the gathered rows do not have, and from which it cannot be computed. */
  static final class Missing extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Span span;

    Missing(Span span) {
      super(null, null, false, false);
      this.span = span;
    }
  }

  /** Finds a term among the gathered columns. */
  interface Columns {
    /** {@code whole} is false for a term that is a part of a larger expression. */
    Optional<Template> find(Term term, boolean whole);
  }

  private final Subject subject;
  private final Query query;
  private final Select select;
  private final List<Output> outputs;
  private final Columns columns;

  UpperClauses(Subject subject, Query query, Columns columns) {
    this.subject = subject;
    this.query = query;
    this.select = query.select().orElseThrow();
    this.outputs = subject.sql().outputs(select);
    this.columns = columns;
  }

  static Template column(int position) {
    return concat(ROWS + "." + Templates.column(position));
  }

  /** The statement that a node runs to return these values for the select's rows. */
  Template onNodes(List<Template> values) {

    return concat(
        subject.with(List.of(query), select),
        "select ",
        numbered(values),
        " ",
        subject.render(select.clauses().from()),
        subject.where(select, List.of()));
  }

  /** From WITH to FROM, for the rows at a slot. */
  Template head(boolean distinct, List<Term> hidden, int slot) {
    var items = new ArrayList<Template>();
    for (int i = 0; i < outputs.size(); i++) {
      items.add(concat(lift(Term.of(outputs.get(i)), true), " as ", label(i)));
    }
    hidden.forEach(term -> items.add(lift(term, true)));
    Template quantifier =
        select.distinctOn().isEmpty()
            ? concat(distinct ? "distinct " : "")
            : concat(
                "distinct on (", list(select.distinctOn().stream().map(this::key).toList()), ") ");
    return concat(
        subject.with(expressions(), select),
        "select ",
        quantifier,
        list(items),
        " from ",
        new Piece.Gathered(slot),
        " " + ROWS);
  }

  /** The select's GROUP BY, or nothing. */
  Template groupBy() {
    var keys = new HashMap<Span, Template>();
    select.groupBy().forEach(key -> keys.put(key.span(), key(key)));
    return keys.isEmpty()
        ? concat()
        : concat(" ", subject.render(select.clauses().groupBy(), keys));
  }

  /** The select's HAVING under this keyword, or nothing. */
  Template having(String keyword) {
    return select
        .having()
        .map(test -> concat(" " + keyword + " ", lift(subject.term(test), false)))
        .orElse(concat());
  }

  /** The WINDOW clause, and then the ORDER BY and LIMIT if they are wanted. */
  Template rest(boolean withTail) {
    var lifted = new HashMap<Span, Template>();
    for (Select.NamedWindow named : select.windows()) {
      named.window().expressions().forEach(part -> collect(part, lifted));
    }
    if (withTail) {
      query.tail().orderBy().forEach(item -> lifted.put(item.expr().span(), key(item.expr())));
    }
    int end = (withTail ? query : select).span().end();
    return subject.render(new Span(select.clauses().having().end(), end), lifted);
  }

  private List<Expr> expressions() {
    var expressions = new ArrayList<>(query.tail().expressions());
    select.children().stream()
        .filter(child ->
            child instanceof Expr
                && !child.span().equals(select.where().map(Expr::span).orElse(null)))
        .forEach(child -> expressions.add((Expr) child));
    return expressions;
  }

  /** A key that names a result column still does, so that its parameters are not bound twice. */
  private Template key(Expr key) {
    Term term = subject.term(key);
    int output = outputNamedBy(key);
    if (output < 0) {
      return lift(term, true);
    }
    return term.isPlain() ? label(output) : on(Dialect.MARIADB, lift(term, true), label(output));
  }

  private Template label(int output) {
    Optional<String> name = outputs.get(output).name();
    return name.isPresent() && outputs.stream().filter(o -> o.name().equals(name)).count() == 1
        ? name(name.get())
        : concat("_o" + (output + 1));
  }

  /** The index of the column of this select that an alias or a position names, or -1. */
  private int outputNamedBy(Expr name) {
    Optional<Output> named = subject.sql().aliased(name);
    for (int i = 0; named.isPresent() && i < outputs.size(); i++) {
      Output output = outputs.get(i);
      if (output.expr().span().equals(named.get().expr().span())
          && output.attribute().equals(named.get().attribute())) {
        return i;
      }
    }
    return -1;
  }

  private Template lift(Term term, boolean whole) {
    if (!term.isPlain()) {
      Template plain = lift(term.plain(), whole);
      return on(Dialect.MARIADB, columns.find(term, whole).orElse(term.form().of(plain)), plain);
    }
    term.expr().ifPresent(this::requireUncontested);
    Optional<Template> found = columns.find(term, whole);
    if (found.isPresent()) {
      return found.get();
    }
    Expr expr = term.expr().orElseThrow(() -> new Missing(select.clauses().items()));
    var lifted = new HashMap<Span, Template>();
    collectParts(expr, lifted);
    return subject.render(expr.span(), lifted);
  }

  private void collect(Node node, Map<Span, Template> lifted) {
    if (node instanceof Expr.Literal || node instanceof Expr.Param) {
      return;
    }
    if (node instanceof Expr expr
        && (subject.sql().aliased(expr).isEmpty() || outputNamedBy(expr) >= 0)) {
      requireUncontested(expr);
      Term term = subject.term(expr);
      if (outputNamedBy(expr) >= 0) {
        lifted.put(expr.span(), concat("(", lift(term, false), ")"));
        return;
      }
      if (columns.find(term.plain(), false).isPresent()) {
        lifted.put(expr.span(), lift(term, false));
        return;
      }
    }
    collectParts(node, lifted);
  }

  private void collectParts(Node node, Map<Span, Template> lifted) {
    if (node instanceof Query && !subject.shardedTables(node).isEmpty()) {
      throw new Missing(node.span());
    }
    if (node instanceof Expr expr
        && subject.sql().attribute(expr).filter(this::isOwn).isPresent()) {
      throw new Missing(node.span());
    }
    if (!subject.isGathered(node)) {
      node.children().forEach(child -> collect(child, lifted));
    }
  }

  /** Whether a column is of the select's FROM, and not of a subquery's. */
  boolean isOwn(Attribute attribute) {
    Span from = select.clauses().from();
    return from.to(attribute.source().item().span()).equals(from);
  }

  private void requireUncontested(Expr expr) {
    if (expr instanceof Expr.ColumnRef name && subject.sql().isContested(name)) {
      throw subject.errors().contestedName(name);
    }
  }
}
