package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What holds of a row, on any database. A side of an outer join may be absent from the row, and the
 * join's condition counts only once that side is known to be present.
 */
final class Facts {
  private final Context context;
  private final Equalities equalities;
  private final Map<Span, FromItem> present;
  private final List<Expr> conditions;

  Facts(Context context) {
    this(context, new Equalities(), new LinkedHashMap<>(), new ArrayList<>());
  }

  private Facts(
      Context context, Equalities equalities, Map<Span, FromItem> present, List<Expr> conditions) {
    this.context = context;
    this.equalities = equalities;
    this.present = present;
    this.conditions = conditions;
  }

  Facts copy() {
    context.spend(1 + equalities.size() + present.size() + conditions.size() / 8);
    return new Facts(
        context, equalities.copy(), new LinkedHashMap<>(present), new ArrayList<>(conditions));
  }

  Equalities equalities() {
    return equalities;
  }

  /** The conditions known to be true, with each AND taken apart, oldest first. */
  List<Expr> conditions() {
    return conditions;
  }

  /** The sources known to be in the row, oldest first. */
  List<Source> sources() {
    return present.values().stream()
        .filter(item -> !(item instanceof FromItem.Join))
        .map(context.sql::source)
        .toList();
  }

  boolean isPresent(FromItem item) {
    return present.containsKey(item.span());
  }

  /** Adds that the row is one of a block, and has passed its WHERE. */
  Facts enter(Block block) {
    block.from().forEach(item -> present.put(item.span(), item));
    block.from().forEach(this::followPresence);
    block.where().ifPresent(this::assume);
    return this;
  }

  /** Adds that a part of a FROM is in the row. Nothing follows for a block that was not entered. */
  Facts markPresent(FromItem item) {
    Optional<FromItem.Join> parent = context.sql.parent(item);
    if (isPresent(item) || parent.isEmpty() || !markPresent(parent.get()).isPresent(parent.get())) {
      return this;
    }
    if (present.putIfAbsent(item.span(), item) == null) {
      followPresence(item);
      if (isPresent(parent.get().left()) && isPresent(parent.get().right())) {
        assumeMatch(parent.get());
      }
    }
    return this;
  }

  private void followPresence(FromItem item) {
    if (item instanceof FromItem.Join join) {
      if (!join.kind().padsLeft()) {
        markPresent(join.left());
      }
      if (!join.kind().padsRight()) {
        markPresent(join.right());
      }
      return;
    }
    Source source = context.sql.source(item);
    switch (source.rows()) {
      case Source.Rows.Computed(Query query) -> assumeRow(query, Links.to(source));
      case Source.Rows.Recursion(Query query) -> assumeRow(query, Links.to(source));
      default -> {}
    }
  }

  /** Both sides of the join are in the row, so they met its condition. */
  private void assumeMatch(FromItem.Join join) {
    join.on().ifPresent(this::assume);
    for (var pair : context.sql.using(join)) {
      Optional<Term.Field> left = Terms.field(pair.left());
      Optional<Term.Field> right = Terms.field(pair.right());
      markNonNull(pair.left());
      markNonNull(pair.right());
      if (left.isPresent()
          && right.isPresent()
          && Links.compareExactly(pair.left(), pair.right())) {
        equate(left.get(), right.get());
      }
    }
  }

  /** Adds that a condition is true. */
  Facts assume(Expr condition) {
    context.spend(1);
    if (condition instanceof Expr.And and) {
      and.operands().forEach(this::assume);
      return this;
    }
    conditions.add(condition);
    switch (condition) {
      case Expr.Or or -> assumeOneOf(or.operands());
      case Expr.Comparison c when c.operator().equals("=") -> assumeEqual(c.left(), c.right());
      case Expr.InList in when !in.negated() && in.members().size() == 1 ->
          assumeEqual(in.operand(), in.members().getFirst());
      default -> {}
    }
    SemiJoin.of(condition, context.terms).ifPresent(join -> assumeRow(join.query(), join.links()));
    Strictness.nonNullIfTrue(condition, context.sql).forEach(this::markNonNull);
    return this;
  }

  Facts assumeEqual(Expr left, Expr right) {
    context.terms.equated(left, right).forEach(pair -> equate(pair.left(), pair.right()));
    return this;
  }

  /** An OR proves only what each of its branches does. */
  private void assumeOneOf(List<Expr> branches) {
    Facts first = copy().assume(branches.getFirst());
    Equalities common = first.equalities;
    for (Expr branch : branches.subList(1, branches.size())) {
      Facts other = copy().assume(branch);
      common = common.meet(other.equalities);
      first.present.keySet().retainAll(other.present.keySet());
    }
    first.present.values().forEach(this::markPresent);
    common.groups().forEach(group -> unite(group.members, group.nonNull));
  }

  /** Adds that a query has a row, whose columns are the linked terms. */
  private void assumeRow(Query query, Links links) {
    for (Equalities.Group group : context.summaries.of(query).groups()) {
      List<Term> terms =
          group.members.stream()
              .flatMap(term ->
                  term instanceof Term.Result(int i)
                      ? links.get(i).stream()
                      : Optional.of(term).stream())
              .toList();
      unite(terms, group.nonNull);
    }
  }

  void equate(Term a, Term b) {
    unite(List.of(a, b), true);
  }

  void unite(List<Term> terms, boolean nonNull) {
    Equalities.Group group = equalities.unite(terms, nonNull);
    context.spend(group.members.size());
    for (Term term : group.members) {
      if (group.nonNull && term instanceof Term.Field(Attribute attribute)) {
        markNonNull(attribute);
      }
    }
  }

  /** A condition that rejects nulls from a side of an outer join makes the join inner. */
  private void markNonNull(Attribute attribute) {
    markPresent(attribute.source().item());
  }

  boolean same(Term a, Term b) {
    return equalities.same(a, b);
  }

  /** Whether a source's key is that of the result row. */
  boolean isAtHome(Source source) {
    List<Term> key = Term.fields(source.key());
    for (int part = 0; part < key.size(); part++) {
      if (!same(key.get(part), new Term.Home(part))) {
        return false;
      }
    }
    return !key.isEmpty();
  }

  /** Adds that a source's key is the given one. */
  Facts withKey(Source source, List<Term> key) {
    for (int part = 0; part < key.size(); part++) {
      equate(new Term.Field(source.key().get(part)), key.get(part));
    }
    return this;
  }
}
