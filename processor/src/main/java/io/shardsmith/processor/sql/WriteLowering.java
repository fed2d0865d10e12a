package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.sql.Statement.Conflict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.ReturningClause;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import org.jspecify.annotations.Nullable;

/** Lowers inserts, updates and deletes. */
record WriteLowering(Cursor in, QueryLowering queries) {

  Statement insert(Insert node) {
    List<Cte> with = queries.with(node.getWithItemsList());
    boolean ignore = in.accept("insert ignore into");
    if (!ignore) {
      in.expect("insert into");
    }
    FromItem.TableRef target = from().table(in.required(node.getTable()));
    List<Identifier> columns = node.getColumns() == null ? List.of() : in.identifierList();
    Query source = queries.query(node.getSelect());
    Optional<Conflict> conflict = conflict(node);
    if (ignore && conflict.isEmpty()) {
      conflict = Optional.of(new Conflict(List.of(), List.of(), List.of()));
    }
    int mark = in.mark();
    List<SelectItem> returning = returning(node.getReturningClause());
    return new Statement.Insert(
        with, target, columns, source, conflict, returning, in.since(mark), in.since(0));
  }

  private Optional<Conflict> conflict(Insert node) {
    if (in.accept("on duplicate key update")) {
      var sets = in.required(node.getDuplicateAction()).getUpdateSets();
      return Optional.of(new Conflict(List.of(), assignments(sets), List.of()));
    }
    if (in.accept("on conflict on constraint")) {
      in.identifier();
    } else if (!in.accept("on conflict")) {
      return Optional.empty();
    }
    List<Identifier> columns = in.identifierList();
    var conditions = new ArrayList<Expr>();
    if (!columns.isEmpty()) {
      Expression partial = in.required(node.getConflictTarget()).getWhereExpression();
      queries.clause("where", partial).ifPresent(conditions::add);
    }
    List<Assignment> assignments = List.of();
    if (!in.accept("do nothing")) {
      in.expect("do update set");
      var action = in.required(node.getConflictAction());
      assignments = assignments(action.getUpdateSets());
      queries.clause("where", action.getWhereExpression()).ifPresent(conditions::add);
    }
    return Optional.of(new Conflict(columns, assignments, List.copyOf(conditions)));
  }

  Statement update(Update node) {
    List<Cte> with = queries.with(node.getWithItemsList());
    Span verb = in.peek().span();
    in.expect("update");
    int start = in.mark();
    FromItem.TableRef target = from().table(node.getTable());
    var from = new ArrayList<>(from().joined(target, start, node.getStartJoins()));
    in.expect("set");
    List<Assignment> assignments = assignments(node.getUpdateSets());
    if (in.accept("from")) {
      from.addAll(from().list(node.getFromItem(), node.getJoins()));
    }
    var head = new Head(with, verb, target, List.copyOf(from), assignments);
    return change(
        head,
        node.getWhere(),
        node.getOrderByElements(),
        node.getLimit(),
        node.getReturningClause());
  }

  Statement delete(Delete node) {
    List<Cte> with = queries.with(node.getWithItemsList());
    Span verb = in.peek().span();
    Optional<Identifier> named = Optional.empty();
    if (!in.accept("delete from")) {
      in.expect("delete");
      named = Optional.of(in.identifier());
      in.expect("from");
    }
    int start = in.mark();
    FromItem.TableRef target = from().table(in.required(node.getTable()));
    if (named.isPresent() && !named.get().name().equals(target.exposedName().name())) {
      throw in.errors().notUnderstood(named.get().span());
    }
    var head =
        new Head(with, verb, target, from().joined(target, start, node.getJoins()), List.of());
    return change(
        head,
        node.getWhere(),
        node.getOrderByElements(),
        node.getLimit(),
        node.getReturningClause());
  }

  /** What an update or a delete has before its {@code where}. */
  private record Head(
      List<Cte> with,
      Span verb,
      FromItem.TableRef target,
      List<FromItem> from,
      List<Assignment> assignments) {}

  private Statement change(
      Head head,
      @Nullable Expression condition,
      @Nullable List<OrderByElement> order,
      @Nullable Limit limit,
      @Nullable ReturningClause result) {
    int mark = in.mark();
    Optional<Expr> where = queries.clause("where", condition);
    Span whereSpan = in.since(mark);
    Tail tail = new TailLowering(in, queries).of(order, limit, null, null);
    mark = in.mark();
    List<SelectItem> returning = returning(result);
    return new Statement.Change(
        head.with(),
        head.verb(),
        head.target(),
        head.from(),
        head.assignments(),
        where,
        whereSpan,
        tail,
        returning,
        in.since(mark),
        in.since(0));
  }

  private List<Assignment> assignments(@Nullable List<UpdateSet> nodes) {
    return in.commas(in.required(nodes), this::assignment);
  }

  private Assignment assignment(UpdateSet node) {
    int start = in.mark();
    boolean several = in.accept("(");
    // Whatever its type says, the parser's list can hold any expression.
    List<Expr.ColumnRef> columns =
        in.commas(node.getColumns(), (Object _) -> ValueLowering.columnRef(in));
    if (several) {
      in.expect(")");
    }
    in.expect("=");
    var values = node.getValues();
    Expression value = values instanceof ParenthesedExpressionList<?> ? values : values.getFirst();
    return new Assignment(columns, queries.expressions().expression(value), in.since(start));
  }

  private List<SelectItem> returning(@Nullable ReturningClause node) {
    return in.accept("returning") ? queries.items(node) : List.of();
  }

  private FromLowering from() {
    return new FromLowering(in, queries);
  }
}
