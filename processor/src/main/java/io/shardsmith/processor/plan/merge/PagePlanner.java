package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.column;
import static io.shardsmith.processor.plan.merge.Templates.concat;
import static io.shardsmith.processor.plan.merge.Templates.on;
import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.SelectItem;
import io.shardsmith.processor.sql.Tail;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completes a query's order, and gives it a place for the condition that a cursor stands for. */
final class PagePlanner {
  private final Subject subject;
  private final Query query;
  private final Select select;
  private final ResultColumns columns;
  private final Map<Integer, Key> keys = new LinkedHashMap<>();

  private record Key(SortKey order, Term term) {}

  PagePlanner(Subject subject, Query query) {
    this.subject = subject;
    this.query = query;
    Tail tail = query.tail();
    if (tail.cutsRows() || tail.lock().isPresent()) {
      throw subject.errors().pagedSlice(tail.span());
    }
    this.select =
        query
            .select()
            .orElseThrow(() -> subject.errors().noTotalOrder(query.span(), "a set operation"));
    this.columns = new ResultColumns(subject, select);
    for (OrderItem item : tail.orderBy()) {
      Term term = subject.term(item.expr());
      add(isOfGroups() ? term : term.paged(), item.descending(), item.nulls());
    }
    // In the direction of the last key, so that one index can serve them all.
    boolean descending = !tail.orderBy().isEmpty() && tail.orderBy().getLast().descending();
    uniqueTerms().forEach(term -> add(term.sorted(), descending, OrderItem.Nulls.DEFAULT));
    if (select.distinct() && columns.hidden().stream().anyMatch(Term::isPlain)) {
      throw subject
          .errors()
          .noTotalOrder(tail.orderSpan(), "an order of distinct rows by other values");
    }
  }

  private boolean isOfGroups() {
    return select.distinct() || subject.sql().isGrouped(select);
  }

  /** The columns that the order needs, though the query may not name them. */
  List<Attribute> attributes() {
    return keys.values().stream().flatMap(key -> key.term().attribute().stream()).toList();
  }

  private void add(Term term, boolean descending, OrderItem.Nulls nulls) {
    for (Expr.Call call : term.expr().map(e -> e.descendants(Expr.Call.class)).orElse(List.of())) {
      if (Builtins.varies(call.name())) {
        throw subject.errors().unstablePageKey(call.span());
      }
    }
    subject.requireNoRow(term);
    int position = columns.position(term);
    keys.putIfAbsent(position, new Key(SortKey.of(position, descending, nulls, term), term));
  }

  /** Terms in which no two rows of the result are equal. */
  private List<Term> uniqueTerms() {
    ResolvedSql sql = subject.sql();
    if (select.groupingSets() || !select.distinctOn().isEmpty()) {
      throw subject.errors().noTotalOrder(select.span(), "a rollup or a DISTINCT ON");
    }
    if (select.distinct()) {
      return sql.outputs(select).stream().map(Term::of).toList();
    }
    for (SelectItem item : select.items()) {
      if (item.expr().parts(Expr.Call.class).stream()
          .anyMatch(c -> Builtins.returnsSet(c.name()))) {
        throw subject.errors().noTotalOrder(item.span(), "a function that returns rows");
      }
    }
    if (sql.isGrouped(select)) {
      return GroupKeys.declared(subject, select);
    }
    return sql.block(select).sources().stream().flatMap(this::rowKey).map(Term::of).toList();
  }

  /** A table's primary key, or every column of a derived table whose rows all differ. */
  private Stream<Attribute> rowKey(Source source) {
    if (source.rows() instanceof Source.Rows.Stored(Table table)) {
      return source.attributes(table.primaryKey()).stream();
    }
    if (source.rows() instanceof Source.Rows.Computed(Query derived) && hasDistinctRows(derived)) {
      return source.attributes().stream();
    }
    throw subject.errors().noTotalOrder(source.item().span(), source.name());
  }

  private boolean hasDistinctRows(Query derived) {
    if (!(derived.body() instanceof Select inner)) {
      return derived.body() instanceof QueryBody.SetOperation set && !set.all();
    }
    if (inner.distinct() || !subject.sql().isGrouped(inner) || inner.groupingSets()) {
      return inner.distinct() && inner.distinctOn().isEmpty();
    }
    var selected = new ResultColumns(subject, inner);
    GroupKeys.declared(subject, inner).forEach(selected::position);
    return selected.hidden().isEmpty();
  }

  /** For a query that runs as it is written: on each node, or on one after {@code steps}. */
  MergePlan asWritten(List<Gathering> steps) {
    if (subject.sql().isGrouped(select) || !subject.sql().block(select).windows().isEmpty()) {
      return around(subject.body(query, columns.insertion()), steps);
    }
    return filtered(columns.insertion(), steps.size(), steps);
  }

  /** For a plain select on its nodes, which the caller sorts first. */
  MergePlan sortedByCaller() {
    MergePlan own = filtered(columns.insertionWithCallers(), 1, List.of());
    boolean outerJoin =
        select.descendants(FromItem.Join.class).stream()
            .anyMatch(join -> join.kind() != FromItem.Join.Kind.INNER);
    return new MergePlan.CallerSorted(own, columns.width(), outerJoin);
  }

  private MergePlan filtered(Map<Span, Template> hidden, int slot, List<Gathering> steps) {
    Template block = subject.block(select, hidden, List.of(concat(new Piece.Gathered(slot))));
    return paged(
        concat(subject.with(List.of(query), select), block), steps, key -> operand(key.term()));
  }

  private Template operand(Term term) {
    Template value = subject.render(term);
    return term.attribute().isPresent() && term.isPlain() ? value : concat("(", value, ")");
  }

  /** For a query whose groups or windows span nodes. */
  MergePlan gathered(Optional<GroupMerge> groups) {
    Finish finish =
        groups
            .filter(merge -> !merge.sumsQuotients())
            .flatMap(merge -> merge.finish(columns.hidden(), false, 0))
            .orElseGet(() -> new RowMerge(subject, query).finish(columns.hidden(), false, 0));
    return around(finish.sql(), List.of(finish.source()));
  }

  /** Groups and windows are made of all the rows, so the condition goes outside them. */
  private MergePlan around(Template rows, List<Gathering> sources) {
    String names =
        IntStream.rangeClosed(1, columns.width())
            .mapToObj(Templates::column)
            .collect(joining(", "));
    Template all =
        on(
            Dialect.MARIADB,
            concat("with _page(" + names + ") as (", rows, ") select * from _page"),
            concat("select * from (", rows, ") _page(" + names + ")"));
    Template sql = concat(all, " where ", new Piece.Gathered(sources.size()));
    return paged(sql, sources, key -> concat(column(key.order().column())));
  }

  private MergePlan paged(
      Template sql, List<Gathering> sources, Function<Key, Template> expression) {
    List<MergePlan.PageKey> pageKeys =
        keys.values().stream()
            .map(key ->
                new MergePlan.PageKey(
                    key.order(), expression.apply(key), key.term().typing().nullable()))
            .toList();
    return new MergePlan.Paged(sql, pageKeys, sources);
  }
}
