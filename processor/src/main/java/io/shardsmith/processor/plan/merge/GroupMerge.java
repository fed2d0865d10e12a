package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;

import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.plan.merge.Gathering.Aggregate.Kind;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Merges a select whose groups span nodes from each node's part of each group. */
final class GroupMerge {
  private static final Set<Kind> DISTINCT_KINDS =
      Set.of(Kind.COUNT_DISTINCT, Kind.SUM_DISTINCT, Kind.AVG_DISTINCT);

  private final Subject subject;
  private final Query query;
  private final Select select;
  private final Block block;
  private final boolean grouped;
  private final boolean outermost;
  private final GroupColumns columns;
  private final UpperClauses clauses;

  private GroupMerge(Subject subject, Query query, Predicate<Expr> isShardKey) {
    this.subject = subject;
    this.query = query;
    this.select = query.select().orElseThrow();
    this.block = subject.sql().block(select);
    this.grouped = subject.sql().isGrouped(select);
    List<Term> keys = keys(subject, select);
    this.outermost = query.span().equals(subject.sql().statement().span());
    this.columns = new GroupColumns(subject, keys, block.aggregates(), isShardKey);
    this.clauses =
        new UpperClauses(subject, query, (term, whole) -> columns.find(term, whole && outermost));
  }

  /** A merge for a select with GROUP BY, aggregates or DISTINCT, if its parts can be combined. */
  static Optional<GroupMerge> of(Subject subject, Query query, Predicate<Expr> isShardKey) {
    Select select = query.select().orElseThrow();
    Block block = subject.sql().block(select);
    boolean combines =
        subject.sql().isGrouped(select)
            ? !select.groupingSets()
                && block.aggregates().stream().allMatch(GroupColumns::combines)
                && !(block.aggregates().isEmpty() && select.groupBy().isEmpty())
            : select.distinct() && select.distinctOn().isEmpty() && block.windows().isEmpty();
    return combines && keys(subject, select).stream().noneMatch(Term::isRow)
        ? Optional.of(new GroupMerge(subject, query, isShardKey))
        : Optional.empty();
  }

  private static List<Term> keys(Subject subject, Select select) {
    return subject.sql().isGrouped(select)
        ? GroupKeys.declared(subject, select)
        : subject.sql().outputs(select).stream().map(Term::of).toList();
  }

  /** The merge, unless the select needs a value that is neither grouped by nor aggregated. */
  Optional<MergePlan> plan(int slot) {
    return finish(List.of(), true, slot).map(finish -> inJava(finish).orElseGet(finish::merge));
  }

  Optional<Finish> finish(List<Term> hidden, boolean withTail, int slot) {
    try {
      Template sql =
          concat(
              clauses.head(select.distinct() && grouped, hidden, slot),
              clauses.having("where"),
              clauses.rest(withTail));
      return Optional.of(new Finish(sql, columns.finish(clauses)));
    } catch (UpperClauses.Missing _) {
      return Optional.empty();
    }
  }

  /**
   * Whether a sum is of quotients. MariaDB adds those with more digits than it shows, so its nodes'
   * sums do not add up to its own.
   */
  boolean sumsQuotients() {
    boolean fromDivides = block.from().stream().anyMatch(this::divides);
    return block.aggregates().stream()
        .filter(call -> call.name().equals("sum") || call.name().equals("avg"))
        .map(call -> call.arguments().getFirst())
        .filter(
            value -> subject.sql().typing(value).type().filter(SqlType::isFloatingPoint).isEmpty())
        .anyMatch(value -> divides(value) || (fromDivides && readsComputed(value)));
  }

  private boolean divides(Node node) {
    return subject.live(node, Expr.Operation.class).stream()
        .anyMatch(o -> o.operator().equals("/"));
  }

  private boolean readsComputed(Expr value) {
    return value.descendants(Expr.ColumnRef.class).stream()
        .anyMatch(name -> subject.sql().typing(name).origin().isEmpty());
  }

  private Optional<MergePlan> inJava(Finish finish) {
    var groups = (Gathering.Groups) finish.source();
    List<Term> outputs = outputs();
    if (!outermost
        || select.having().isPresent()
        || (select.distinct() && grouped)
        || query.tail().withTies()
        || groups.columns().stream().anyMatch(column -> DISTINCT_KINDS.contains(column.kind()))
        || !IntStream.range(0, outputs.size())
            .allMatch(i -> columns.position(outputs.get(i)).equals(Optional.of(i + 1)))) {
      return Optional.empty();
    }
    var keys = new ArrayList<SortKey>();
    for (OrderItem item : query.tail().orderBy()) {
      Term term = subject.term(item.expr());
      Optional<Integer> position = columns.position(term);
      if (position.isEmpty()) {
        return Optional.empty();
      }
      keys.add(SortKey.of(item, position.get(), term));
    }
    columns.addWitnesses(keys.stream().map(SortKey::column).collect(Collectors.toSet()));
    return Optional.of(
        new MergePlan.Combined(
            finish.sql(), columns.finish(clauses), keys, Slice.of(subject, query.tail())));
  }

  private List<Term> outputs() {
    return subject.sql().outputs(select).stream().map(Term::of).toList();
  }
}
